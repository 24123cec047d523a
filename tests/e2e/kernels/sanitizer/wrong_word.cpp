// Pushes a page with one wrong word.
void kernel_main() {
    auto page = reinterpret_cast<volatile uint32_t *>(get_write_ptr(0));
    for (uint32_t i = 0; i < 64; i++)
        page[i] = 7;
    page[5] = 9; // <-
    cb_push_back(0, 1);
}
