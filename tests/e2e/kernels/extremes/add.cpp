// Forwards pages from CB 0 to CB 16, with five added to each word.
void kernel_main() {
    for (uint32_t rows = get_arg_val<uint32_t>(0); rows > 0; rows--) {
        cb_wait_front(0, 1);
        cb_reserve_back(16, 1);
        const auto *in = reinterpret_cast<uint32_t *>(get_read_ptr(0));
        auto *out = reinterpret_cast<uint32_t *>(get_write_ptr(16));
        for (uint32_t i = 0; i < get_local_cb_interface(0).fifo_page_size / 4; i++)
            out[i] = in[i] + 5;
        cb_push_back(16, 1);
        cb_pop_front(0, 1);
    }
}
