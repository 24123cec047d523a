// Pushes a tile of ones whose last face it has not written.
void kernel_main() {
    cb_reserve_back(1, 1);
    auto *values = reinterpret_cast<volatile uint16_t *>(get_write_ptr(1));
    for (uint32_t i = 0; i < 3 * 256; ++i) {
        values[i] = 0x3F80;
    }
    cb_push_back(1, 1);
}
