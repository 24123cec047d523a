/*
 * Where a RISC enters its image. The firmware has loaded the data and set the stack pointer.
 *
 * The linker may not shorten this code, so it adds the same few instructions to every count.
 */
#define KERNEL_MAIN _Z11kernel_mainv

    .section .text.start, "ax"
    .option norelax
    .globl _start
    .type _start, @function
_start:
    .cfi_sections .debug_frame
    .cfi_startproc
    .cfi_undefined ra /* a backtrace ends here */
    la gp, __global_pointer$
    la tp, __tls_base
    la s0, __init_array_start
    la s1, __init_array_end
1:  beq s0, s1, 2f
    lw a0, 0(s0)
    addi s0, s0, 4
    jalr a0
    j 1b
2:  call KERNEL_MAIN
    call cradle_exit
    .cfi_endproc
    .size _start, . - _start
