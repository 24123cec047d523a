// Its load races with its read, but no output depends on which comes first.
void kernel_main() {
    auto *word = reinterpret_cast<volatile uint32_t *>(get_write_ptr(0));
    *word = 0;
    noc_async_read(get_noc_addr(MEM_ZEROS_BASE), get_write_ptr(0), 16);
    ASSERT(*word == 0); // <-
    noc_async_read_barrier();
}
