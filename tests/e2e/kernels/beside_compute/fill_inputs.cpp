// Fills buffers 0 to 9, of four pages each, with small positive floats. Buffer 1 gets two pushes.
void kernel_main() {
    for (uint32_t cb = 0; cb < 10; cb++) {
        cb_reserve_back(cb, 4);
        auto *words = reinterpret_cast<uint32_t *>(get_write_ptr(cb));
        std::fill_n(words, get_local_cb_interface(cb).fifo_size / sizeof *words, 0x3F3F3F3F);
        const uint32_t pages = cb == 1 ? 2 : 4;
        for (uint32_t pushed = 0; pushed < 4; pushed += pages)
            cb_push_back(cb, pages);
    }
}
