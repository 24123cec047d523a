// Stores its argument plus N in the first four words of CB 0.
// lint: -DN=1
void kernel_main() {
    for (int i = 0; i < 4; ++i)
        ((uint32_t *)get_write_ptr(0))[i] = get_arg_val<uint32_t>(0) + N;
}
