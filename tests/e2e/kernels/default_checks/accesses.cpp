// Makes each sort of access that the checks watch: in a loop, in a library, and in a poll that
// need not wait.
[[gnu::noinline]] void fill(volatile uint32_t *words, uint32_t count) {
    volatile uint32_t on_stack[8];
    for (uint32_t i = 0; i < count; ++i) {
        on_stack[i % 8] = i;
        words[i] = on_stack[i % 8];
    }
}

void kernel_main() {
    const uint32_t count = get_common_arg_val<uint32_t>(0);
    const auto out = TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(1));
    auto *words = reinterpret_cast<uint32_t *>(get_write_ptr(0));
    auto *flag = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
    fill(words, count);
    memcpy(words + count, words, count * sizeof *words);
    for (uint32_t round = 1; round <= 100; ++round) {
        *flag = round;
        while (*flag < round) {
        }
    }
    noc_async_write_page(0, out, get_write_ptr(0));
    noc_async_write_barrier();
}
