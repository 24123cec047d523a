/*
 * The two paths from a kernel into the engine, and back: the call of abi/port.h, and traps.
 *
 * Both save every register in the thread's context and change to the engine's own stack.
 */
#include "firmware/context.h"
#include "firmware/machine.h"

#define ALL_BUT_T0 1,2,3,4,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
#define CALLER_SAVED 1,2,7,10,11,12,13,14,15,16,17,28,29,30,31

/* t0 holds the context. */
.macro save_registers
    .irp n, ALL_BUT_T0
    sw x\n, 4 * \n(t0)
    .endr
.endm

/* Reads instret into a field of the context at t0, if asked to. Costs t1. */
.macro stamp field, label
    lw t1, CONTEXT_COUNTING(t0)
    beqz t1, 1f
\label:
    csrr t1, instret
    sw t1, \field(t0)
1:
.endm

/* Calls `handler` with the thread, on the engine's stack. Leaves the context in t0 again. */
.macro run_engine handler
    mv s0, t0
    lw sp, CONTEXT_ENGINE_STACK(s0)
    mv a0, s0
    jal \handler
    mv t0, s0
    lw s0, 4 * 8(t0)
.endm

    .option norelax /* entry_costs needs the lengths to stay as written */

    .section .text.entry, "ax"
    .globl call_entry
    .type call_entry, @function
call_entry:
    lw t0, running
    save_registers
    sw ra, CONTEXT_PC(t0)
    stamp CONTEXT_ENTERED_AT, .Lcall_entered
    run_engine engine_call
    stamp CONTEXT_LEFT_AT, .Lcall_left
    .irp n, CALLER_SAVED
    lw x\n, 4 * \n(t0)
    .endr
    ret
.Lcall_end:
    .size call_entry, . - call_entry

    .text
    .globl trap_entry, resume_kernel
    .type trap_entry, @function
    .balign 4
trap_entry:
    csrw sscratch, t0
    csrr t0, sepc
    srli t0, t0, 20
    addi t0, t0, -(CRADLE_RAM_BASE >> 20)
    beqz t0, trap_in_firmware
.Ltrap_sorted:
    lw t0, running
    save_registers
    csrr t1, sscratch
    sw t1, 4 * 5(t0)
    csrr t1, sepc
    sw t1, CONTEXT_PC(t0)
    stamp CONTEXT_ENTERED_AT, .Ltrap_entered
    run_engine engine_trap
resume_kernel:
    csrci sstatus, STATUS_SIE /* an interrupt would overwrite sepc */
    li t0, 0x120              /* sret stays in supervisor mode, and enables interrupts */
    csrs sstatus, t0
    lw t0, running
    lw t1, CONTEXT_PC(t0)
    csrw sepc, t1
    stamp CONTEXT_LEFT_AT, .Ltrap_left
    .irp n, ALL_BUT_T0, 5
    lw x\n, 4 * \n(t0)
    .endr
    sret
.Ltrap_end:
    .size trap_entry, . - trap_entry

/*
 * The watchdog's interrupt can wait for the engine to finish. Only a kernel's wild jump fetches from
 * a page that holds no code. Anything else is Cradle's own bug.
 */
trap_in_firmware:
    csrr t0, scause
    bgez t0, 1f
    csrci sip, INTERRUPT_SOFTWARE
    csrw stval, t1 /* an interrupt has no use for stval */
    csrr t0, instret
    sw t0, nested_interrupt_at, t1
    csrr t1, stval
    csrr t0, sscratch
    sret
.Lnested_interrupt_end:
1:  addi t0, t0, -CAUSE_FETCH_PAGE
    beqz t0, .Ltrap_sorted
    li t0, CRADLE_RAM_BASE /* unmapped, so that a trap in the panic ends the run */
    csrw stvec, t0
    lw t0, running
    lw sp, CONTEXT_ENGINE_STACK(t0)
    j firmware_panic

    .bss
    .globl nested_interrupt_at
    .balign 4
nested_interrupt_at:
    .space 4

    .section .rodata
    .globl entry_costs
    .balign 4
entry_costs:
    .word (.Lcall_entered - call_entry) / 4
    .word (.Lcall_end - .Lcall_left) / 4
    .word (.Ltrap_entered - trap_entry) / 4
    .word (.Ltrap_end - .Ltrap_left) / 4
    .word (.Ltrap_sorted - trap_entry + .Lnested_interrupt_end - trap_in_firmware) / 4
