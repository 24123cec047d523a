// With a common argument of 1, pops pages that it is still reading.
void kernel_main() {
    for (uint32_t page = 0; page < 4; page++) {
        cb_wait_front(0, 1);
        uint32_t to = get_write_ptr(1) + page * 256;
        noc_async_read(get_noc_addr(get_read_ptr(0)), to, 256); // <-
        if (!get_common_arg_val<uint32_t>(0))
            noc_async_read_barrier();
        cb_pop_front(0, 1); // <-
    }
    noc_async_read_barrier();
}
