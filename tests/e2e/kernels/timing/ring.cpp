// Passes a token round a ring of cores, with a block of data just ahead of it.
void kernel_main() {
    constexpr uint32_t LAPS = 10;
    const uint32_t position = get_arg_val<uint32_t>(0), bytes = get_arg_val<uint32_t>(1);
    const uint32_t x = get_arg_val<uint32_t>(2), y = get_arg_val<uint32_t>(3);
    auto *laps = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
    for (uint32_t lap = 0; lap < LAPS; ++lap) {
        noc_semaphore_wait_min(laps, lap + (position > 0));
        noc_async_write(get_write_ptr(0), get_noc_addr(x, y, get_write_ptr(0)), bytes);
        noc_semaphore_inc(get_noc_addr(x, y, get_semaphore(0)), 1);
    }
    noc_async_full_barrier();
}
