// Fills buffers 0 to 8, of four pages each, with small positive floats.
void kernel_main() {
    for (uint32_t cb = 0; cb < 9; cb++) {
        cb_reserve_back(cb, 4);
        auto *words = reinterpret_cast<uint32_t *>(get_write_ptr(cb));
        std::fill_n(words, get_local_cb_interface(cb).fifo_size / sizeof *words, 0x3F3F3F3F);
        cb_push_back(cb, 4);
    }
}
