// Stands in for kpre's compute kernel: it yields a row only once it has the row's source.
void kernel_main() {
    for (uint32_t y = 0, next = 1; y < 9; ++y) {
        for (; next <= (6 * y + 1) / 4 + 1; next += 2) {
            cb_wait_front(5, 5);
            cb_pop_front(5, 5);
        }
        cb_reserve_back(16, 4);
        for (uint32_t i = 0; i < 4 * 512; ++i)
            reinterpret_cast<volatile uint32_t *>(get_write_ptr(16))[i] = 0;
        cb_push_back(16, 4);
    }
}
