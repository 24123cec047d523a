// Forwards pages from CB 0 to CB 16, with one added to each word.
void kernel_main() {
    for (uint32_t left = get_common_arg_val<uint32_t>(0); left > 0; --left) {
        cb_wait_front(0, 1);
        cb_reserve_back(16, 1);
        for (int i = 0; i < 1024; ++i)
            ((uint32_t *)get_write_ptr(16))[i] = ((uint32_t *)get_read_ptr(0))[i] + 1;
        cb_push_back(16, 1);
        cb_pop_front(0, 1);
    }
}
