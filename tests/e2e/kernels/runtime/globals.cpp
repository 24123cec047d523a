// Stores what its globals, thread-locals and statics hold after start-up.
volatile uint32_t given = 11, zero;
thread_local volatile uint32_t own_given = 22, own_zero;
alignas(64) volatile uint8_t aligned[3];
struct Early {
    volatile uint32_t value = 12;
} early;
struct Shape {
    virtual uint32_t sides() const = 0;
};
struct Square : Shape {
    uint32_t sides() const override { return 4; }
};

void kernel_main() {
    static Square square;
    static Early late;
    Shape *volatile shape = &square;
    own_zero = own_zero + 7;
    const uint32_t words[] = {given,
                              zero,
                              own_given,
                              own_zero,
                              early.value + late.value,
                              uint32_t(aligned) % 64,
                              shape->sides(),
                              aligned[2]};
    memcpy(reinterpret_cast<void *>(get_common_arg_val<uint32_t>(0)), words, sizeof words);
}
