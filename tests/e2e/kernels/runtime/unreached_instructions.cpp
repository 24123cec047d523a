// Holds, but never runs, instructions that both boards lack, or only the n150.
void kernel_main() {
    if (get_common_arg_val<uint32_t>(0) == 0)
        return;
    asm volatile(".2byte 0x0001, 0x0001");       // <-
    asm volatile("fadd.s f0, f1, f2");           // <-
    asm volatile("lr.w zero, (zero)");           // <-
    asm volatile("ecall");                       // <-
    asm volatile("csrw satp, zero");             // <-
    asm volatile("bset zero, zero, zero");       // <-
    asm volatile("amoadd.w zero, zero, (zero)"); // <- n150
    asm volatile("sh1add zero, zero, zero");     // <- n150
    asm volatile("clz zero, zero");              // <- n150
    asm volatile("fence; mulhu zero, zero, zero");
}
