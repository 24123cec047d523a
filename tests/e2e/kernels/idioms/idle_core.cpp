// Cores 0 and 1 multicast a page and a flag in turn. Core 2 receives both and tells core 1 when to
// start. The senders and core 3 are in the rectangle too, and acknowledge nothing.
// lint: -DSECOND_FLAG=2 -DIDLE_CORE_READS=0
void kernel_main() {
    const auto arg = get_arg_val<uint32_t>;
    const uint64_t all = get_noc_multicast_addr(arg(0), arg(1), arg(2), arg(3), 0);
    const uint32_t flag = get_semaphore(0), turn = get_semaphore(1);
    auto word = [](uint32_t address) { return reinterpret_cast<volatile uint32_t *>(address); };
    const uint32_t core = get_absolute_logical_x();
    if (core < 2) {
        noc_semaphore_set(word(flag), core == 1 ? SECOND_FLAG : 1);
        noc_semaphore_wait(word(turn), 1);
        noc_async_write_multicast(get_read_ptr(0), all | get_write_ptr(1), 64, 3);
        noc_semaphore_set_multicast(flag, all | flag, 3);
        noc_async_write_barrier();
        if (core == 1 && IDLE_CORE_READS) {
            noc_semaphore_inc(get_noc_addr(arg(2), arg(3), turn), 1);
            noc_async_atomic_barrier();
        }
    } else if (core == 2) {
        for (uint32_t sender = 0; sender < 2; sender++) {
            cb_reserve_back(1, 1);
            noc_semaphore_set(word(flag), 0);
            noc_semaphore_inc(get_noc_addr(arg(4 + 2 * sender), arg(5 + 2 * sender), turn), 1);
            noc_semaphore_wait_min(word(flag), 1);
            cb_push_back(1, 1);
        }
        noc_async_atomic_barrier();
    } else if (IDLE_CORE_READS) {
        noc_semaphore_wait(word(turn), 1);
        *word(get_write_ptr(0)) = *word(get_read_ptr(1));
    }
}
