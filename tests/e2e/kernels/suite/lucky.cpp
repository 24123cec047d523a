// Its load comes before the barrier, and counts on the read not having landed.
// lint: -DLUCK=3
void kernel_main() {
    auto *word = reinterpret_cast<volatile uint32_t *>(get_write_ptr(0));
    for (uint32_t i = 0; i < 20; ++i) {
        *word = LUCK;
        noc_async_read(get_noc_addr(MEM_ZEROS_BASE), get_write_ptr(0), 16);
        noc_async_write_barrier();
        ASSERT(*word == LUCK); // <-
        noc_async_read_barrier();
    }
}
