// Takes as much stack as its argument says, and hangs if that is much.
void kernel_main() {
    const uint32_t bytes = get_arg_val<uint32_t>(0);
    *static_cast<volatile uint32_t *>(__builtin_alloca(bytes)) = 1;
    if (bytes > 1000)
        cb_wait_front(0, 1);
}
