// Goes wrong in the way that its first argument picks, after it has scribbled on L1.
void kernel_main() {
    const uint32_t mishap = get_arg_val<uint32_t>(0);
    auto *page = (volatile uint32_t *)get_write_ptr(0);
    for (uint32_t i = 0; i < 1024; ++i)
        page[i] = i;
    if (mishap == 0)
        cb_wait_front(0, 1);
    if (mishap == 1)
        *(volatile uint32_t *)0x20000000 = 1;
    if (mishap == 2)
        *(volatile uint32_t *)0x80100000 = 1; // the launch table
    while (mishap == 3 && page[0] == 0) {
    }
    if (mishap == 4) {
        for (uint32_t i = 0;; ++i)
            page[1] = i;
    }
    if (mishap == 5)
        *(volatile uint32_t *)0x7F000004 = 1; // QEMU's interrupt controller
    if (mishap == 6)
        *(volatile uint32_t *)0x87FFF000 = 0; // the first image that a device is given
}
