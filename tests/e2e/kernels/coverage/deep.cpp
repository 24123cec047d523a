// Without optimisation this needs more stack than the board has, and far more instructions.
#ifndef TABLE_WORDS
#define TABLE_WORDS 3000
#endif

void kernel_main() {
    uint32_t table[TABLE_WORDS];
    for (uint32_t i = 0; i < 3000; ++i)
        table[i] = i;
#ifdef OVERFLOW
    asm volatile("" : : "r"(table) : "memory");
#endif
}
