// One instruction of each kind that both boards lack, and two that only the n150 lacks.
__attribute__((noinline)) void pause() {
    asm volatile("nop");
}
void kernel_main() {
    pause();
    asm volatile(".option push\n.option rvc\nc.nop\nc.nop\n.option pop"); // <-
    asm volatile("fadd.s ft0, ft0, ft0");                                 // <-
    asm volatile("lr.w zero, (sp)");                                      // <-
    asm volatile("ecall");                                                // <-
    asm volatile("clmul zero, zero, zero");                               // <-
    asm volatile("amoadd.w zero, zero, (%0)" : : "r"(0x30000));           // <- n150
    asm volatile("sh1add zero, zero, zero");                              // <- n150
    pause();
}
