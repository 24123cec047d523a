// Passes pages round a ring of cores, and ends with only an atomic barrier.
void kernel_main() {
    const uint64_t next = get_noc_addr(get_arg_val<uint32_t>(0), get_arg_val<uint32_t>(1), 0);
    auto *arrived = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
    uint32_t page = get_read_ptr(0);
    for (uint32_t hop = 0; hop < 3; hop++) {
        cb_reserve_back(1, 1);
        noc_async_write(page, next + get_write_ptr(1), 64);
        noc_semaphore_inc(next + get_semaphore(0), 1);
        noc_semaphore_wait_min(arrived, hop + 1);
        page = get_write_ptr(1);
        cb_push_back(1, 1);
    }
    if (get_arg_val<uint32_t>(2))
        noc_async_write(page, get_noc_addr(get_write_ptr(2)), 64); // <-
    noc_async_atomic_barrier();
}
