// The last core works for a third of its budget, and then signals the first. That one keeps busy
// while it waits, in one of several ways, and would use up its own budget if it had all the turns.
namespace {

void work(uint32_t rounds) {
    for (uint32_t i = 0; i < rounds; ++i)
        asm volatile("");
}

enum Style {
    RARE_POLL,
    COUNT_IN_L1,
    CALLED_LOOP,
    REMOTE_POLL,
    POLL_OF_SIBLING,
    REGISTER_OF_SIBLING
};

__attribute__((noinline)) bool look(volatile uint32_t *flag) {
    work(10'000);
    return *flag != 0;
}

void wait_busily(uint32_t style, volatile uint32_t *flag) {
    auto *copy = reinterpret_cast<volatile uint32_t *>(get_write_ptr(1));
    for (uint32_t tries = 1;; ++tries) {
        asm volatile("" : "+r"(tries));
        work(style == RARE_POLL ? 200'000 : 5000);
        if (style == COUNT_IN_L1)
            flag[1] = tries;
        if (style == REMOTE_POLL) {
            noc_async_read(get_noc_addr(get_semaphore(0)), get_write_ptr(1), 4);
            noc_async_read_barrier();
        }
        if (style == CALLED_LOOP           ? look(flag)
            : style == REMOTE_POLL         ? *copy != 0
            : style == POLL_OF_SIBLING     ? !cb_pages_reservable_at_back(0, 1)
            : style == REGISTER_OF_SIBLING ? *get_cb_tiles_received_ptr(0) != 0
                                           : *flag != 0)
            return;
    }
}

} // namespace

void kernel_main() {
    const uint32_t style = get_common_arg_val<uint32_t>(0);
    const uint64_t remote_flag =
        get_noc_addr(get_common_arg_val<uint32_t>(1), my_y[noc_index], get_semaphore(0));
    auto *flag = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
    const bool is_first = get_absolute_logical_x() == 0;
    if (get_compile_time_arg_val(0) == 1) { // the sibling
        if (is_first) {
            noc_semaphore_wait(flag, 1);
            cb_reserve_back(0, 1);
            cb_push_back(0, 1);
        }
    } else if (is_first) {
        wait_busily(style, flag);
    } else {
        for (uint32_t i = 0; i < 1000; ++i) {
            work(3000);
            flag[1] = i;
        }
        noc_semaphore_inc(remote_flag, 1);
        noc_async_atomic_barrier();
    }
}
