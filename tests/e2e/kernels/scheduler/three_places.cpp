// Of four cores, the first ends, the next two wait for ever, and the last counts for ever.
void kernel_main() {
    const uint32_t x = get_absolute_logical_x();
    if (x == 0)
        return;
    if (x < 3)
        cb_wait_front(0, 1);
    // clang-format off
    for (volatile uint32_t count = 0;; count = count + 1) {}
    // clang-format on
}
