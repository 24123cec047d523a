// Moves many bytes with few instructions: one page of CB 0 to the other, again and again.
void kernel_main() {
    const uint32_t page = get_write_ptr(0), bytes = get_local_cb_interface(0).fifo_page_size;
    for (uint32_t round = 0; round < get_arg_val<uint32_t>(0); ++round) {
        noc_async_read(get_noc_addr(page), page + bytes, bytes);
        noc_async_read_barrier();
    }
}
