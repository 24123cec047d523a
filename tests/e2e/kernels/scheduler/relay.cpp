// A token goes round the cores against the scheduler's order. The first waits for it in a call,
// with its own signal still in flight, and the others by hand.
void kernel_main() {
    const uint32_t style = get_common_arg_val<uint32_t>(0), x = get_absolute_logical_x();
    auto *token = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
    auto *copy = reinterpret_cast<volatile uint32_t *>(get_write_ptr(0));
    const uint64_t next = get_noc_addr(get_arg_val<uint32_t>(0), my_y[0], get_semaphore(0));
    uint32_t tries = 0;
    for (uint32_t round = 1; round <= 100; ++round) {
        if (x == 0)
            noc_semaphore_inc(next, 1);
        switch (x == 0 ? -1 : style) {
        case 0:
            while (*token < round) {
            }
            break;
        case 1:
            while (*token < round)
                invalidate_l1_cache();
            break;
        case 2:
            while (*token < round)
                ++tries;
            break;
        case 3:
            while (*token < round) {
                invalidate_l1_cache();
                ++tries;
            }
            break;
        case 4:
            while (*token < round)
                for (volatile int i = 0; i < 20; i = i + 1) {
                }
            break;
        case 5:
            do {
                noc_async_read(get_noc_addr(get_semaphore(0)), get_write_ptr(0), 4);
                noc_async_read_barrier();
            } while (*copy < round);
        }
        noc_semaphore_wait_min(token, round);
        if (x != 0)
            noc_semaphore_inc(next, 1);
    }
    noc_async_atomic_barrier();
    ASSERT(*token == 100);
    *copy = tries;
}
