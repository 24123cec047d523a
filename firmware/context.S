/*
 * context_switch(from, to): leaves one thread's engine stack for another's, on the same hart. A
 * thread that has never run goes to thread_start(to).
 */
#include "firmware/context.h"

#define CALLEE_SAVED 0,1,2,3,4,5,6,7,8,9,10,11
#define FRAME_RA 48
#define FRAME_GP 52
#define FRAME_TP 56
#define FRAME_BYTES 64

    .text
    .globl context_switch
    .type context_switch, @function
context_switch:
    addi sp, sp, -FRAME_BYTES
    sw ra, FRAME_RA(sp)
    sw gp, FRAME_GP(sp) /* these two are still the kernel's, since C leaves them alone */
    sw tp, FRAME_TP(sp)
    .irp n, CALLEE_SAVED
    sw s\n, 4 * \n(sp)
    .endr
    sw sp, CONTEXT_SWITCHED_SP(a0)

    lw sp, CONTEXT_SWITCHED_SP(a1)
    beqz sp, 1f
    lw ra, FRAME_RA(sp)
    lw gp, FRAME_GP(sp)
    lw tp, FRAME_TP(sp)
    .irp n, CALLEE_SAVED
    lw s\n, 4 * \n(sp)
    .endr
    addi sp, sp, FRAME_BYTES
    ret

1:  lw sp, CONTEXT_ENGINE_STACK(a1)
    mv a0, a1
    j thread_start
    .size context_switch, . - context_switch
