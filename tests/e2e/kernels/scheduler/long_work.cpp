// Works for many time slices without a call or a store.
void kernel_main() {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < 40'000'000; ++i)
        asm volatile("add %0, %0, %1" : "+r"(sum) : "r"(i));
    ASSERT(sum == static_cast<uint32_t>(40'000'000ULL * 39'999'999 / 2));
    for (volatile uint32_t i = 0; i < 1000; i = i + 1)
        invalidate_l1_cache();
}
