// Multicasts a page and a flag to a row of cores that includes the sender.
void kernel_main() {
    const auto arg = get_arg_val<uint32_t>;
    const uint64_t all = get_noc_multicast_addr(arg(0), arg(1), arg(2), arg(3), 0);
    auto *ready = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
    cb_reserve_back(1, 1);
    if (get_absolute_logical_x() == 0) {
        const uint32_t valid = get_semaphore(arg(4));
        noc_async_write_multicast_loopback_src(get_read_ptr(0), all | get_write_ptr(1), 64, 4);
        noc_semaphore_set(reinterpret_cast<volatile uint32_t *>(valid), VALID);
        noc_semaphore_set_multicast_loopback_src(valid, all | get_semaphore(0), 4);
        noc_async_writes_flushed();
    }
    noc_semaphore_wait(ready, VALID);
    cb_push_back(1, 1);
}
