// A loop of known length, and one slow operation of each kind.
static inline void spin(uint32_t turns) {
    asm volatile("1: addi %0, %0, -1\n bnez %0, 1b" : "+r"(turns)); // <-
}

volatile uint32_t whole = 7;
volatile uint64_t wide = 1ULL << 40;
volatile float real = 1.5f;

void kernel_main() {
    const uint32_t turns = get_arg_val<uint32_t>(0);
    whole = whole % turns;
    spin(50 * turns);
    for (uint32_t i = 1; i <= turns; ++i) {
        whole = turns / i;                      // <-
        real = real * 1.01f;                    // <-
        wide = (wide + (1ULL << 40)) / (i + 1); // <-
    }
    ASSERT(turns < 200);
#ifdef HUGE
    asm volatile(".rept 30000\n nop\n .endr\n xori zero, zero, 123");
#endif
}
