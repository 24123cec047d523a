// Issues two reads from one line, and waits for only the second.
__attribute__((noinline)) void clear(uint32_t offset, uint32_t trid) {
    noc_async_read_set_trid(trid);
    noc_async_read(get_noc_addr(MEM_ZEROS_BASE), get_write_ptr(0) + offset, 64); // <-
}
void kernel_main() {
    clear(0, 1); // <-
    clear(64, 2);
    noc_async_read_barrier_with_trid(2);
}
