// The reader starts long reads. Once told, the writer comes to a barrier with no read of its own.
void kernel_main() {
    auto *started = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
    const uint32_t reads = get_arg_val<uint32_t>(0);
    if (reads > 0) {
        const uint64_t from =
            get_noc_addr(get_arg_val<uint32_t>(1), get_arg_val<uint32_t>(2), get_write_ptr(0), 0);
        for (uint32_t i = 0; i < reads; ++i)
            noc_async_read(from, get_write_ptr(0), 8192, 0);
        noc_semaphore_set(started, 1);
    } else {
        noc_semaphore_wait(started, 1);
    }
    DeviceZoneScopedN("barrier");
    noc_async_read_barrier(0);
}
