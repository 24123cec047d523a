// Zones of a hundred instructions of one class, and a long loop.
#define HUNDRED(name, instructions)                                                                \
    {                                                                                              \
        DeviceZoneScopedN(name);                                                                   \
        asm volatile(".rept 100\n" instructions "\n.endr" : : "r"(l1), "r"(divisor) : "t2");       \
    }

void kernel_main() {
    const uint32_t l1 = get_write_ptr(0), divisor = get_arg_val<uint32_t>(0);
    auto *words = reinterpret_cast<volatile uint32_t *>(l1);
    words[0] = 0;
    HUNDRED("none", "")
    HUNDRED("add", "add t2, t2, t2")
    HUNDRED("multiply", "mul t2, %1, %1")
    HUNDRED("divide", "divu t2, %0, %1")
    HUNDRED("divide by a constant", "li t2, 12\n divu t2, %0, t2")
    HUNDRED("store to L1", "sw zero, 0(%0)")
    HUNDRED("load from L1, and use", "lw t2, 0(%0)\n add t2, t2, t2")
    HUNDRED("load from the stack, and use", "lw t2, 0(sp)\n add t2, t2, t2")
    for (uint32_t i = 0; i < 20000; ++i)
        words[i % 4] = i; // <-
}
