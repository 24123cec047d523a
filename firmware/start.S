/*
 * Reset. Every hart starts here, in machine mode.
 *
 * The threads' harts report in and sleep. Once all have, hart 0 builds the chip and becomes the
 * watchdog. Any other wakes when the first turn of one of its threads comes, and drops to
 * supervisor mode: kernels and the engine both run there, joined by plain calls. If QEMU stays for
 * another launch, a machine software interrupt recalls it to here (restart.h).
 */
#include "firmware/context.h"
#include "firmware/machine.h"

#define BOOT_STACK_BYTES 4096

    .section .text.reset, "ax"
    .globl reset
reset:
    li t0, STATUS_FS_DIRTY /* store_on_time() uses a float register */
    csrw mstatus, t0
    csrwi mie, INTERRUPT_SOFTWARE | INTERRUPT_MACHINE_SOFTWARE
    csrr a0, mhartid
    beqz a0, first_hart

    la t0, harts_reported
    li t1, 1
    amoadd.w zero, t1, (t0)
1:  wfi
    csrr t0, mip
    andi t1, t0, INTERRUPT_MACHINE_SOFTWARE
    bnez t1, recalled
    andi t0, t0, INTERRUPT_SOFTWARE
    beqz t0, 1b
    csrci mip, INTERRUPT_SOFTWARE

    la t0, fetch_fault
    csrw mtvec, t0
    li t0, ~(1 << CAUSE_FETCH_PAGE | 1 << CAUSE_FETCH_ACCESS)
    csrw medeleg, t0
    li t0, -1
    csrw mcounteren, t0
    csrwi mideleg, INTERRUPT_SOFTWARE
    la t0, trap_entry
    csrw stvec, t0
    li t0, STATUS_MPP_SUPERVISOR
    csrs mstatus, t0
    la t0, hart_start
    csrw mepc, t0
    lw a0, running
    lw sp, CONTEXT_ENGINE_STACK(a0)
    /* Now, not in supervisor mode: there the flush would make QEMU shrink the hart's TLB. */
    lw t0, CONTEXT_SATP(a0)
    csrw satp, t0
    li ra, 0
    mret

/*
 * If the firmware's code cannot be fetched, as after a stray store over a page table, the hart would
 * trap for ever and no time would pass. Any other fault is passed on, as if it had been delegated.
 */
    .balign 4
fetch_fault:
    csrw mscratch, t0
    csrr t0, mcause
    bltz t0, recalled
    csrw sscratch, t1
    csrr t0, mepc
    csrr t1, stvec
    beq t0, t1, give_up
    csrw sepc, t0
    csrw mepc, t1
    la t1, firmware_data_start
    bgeu t0, t1, 1f
    li t1, CRADLE_ENGINE_ENTRY
    bgeu t0, t1, give_up
1:  csrr t0, mcause
    csrw scause, t0
    csrr t0, mtval
    csrw stval, t0
    csrci sstatus, STATUS_SIE
    csrr t0, mscratch
    csrr t1, sscratch
    mret

    .balign 4
give_up:
    la sp, boot_stack + BOOT_STACK_BYTES
    j firmware_give_up

recalled:
    lw t0, launch_is_over
    beqz t0, give_up /* a stray store has hit the interrupt controller */
    csrr t0, mhartid
    li t1, ACLINT_MSIP
    sh2add t0, t0, t1
    sw zero, 0(t0)
    csrci mip, INTERRUPT_SOFTWARE
    sfence.vma
    j reset

first_hart:
    la t0, give_up
    csrw mtvec, t0
    la sp, boot_stack + BOOT_STACK_BYTES
    call await_boot
    j 1f

/* After DOORBELL_IDLE, when the memory is that of the next launch. */
    .globl await_next_launch
await_next_launch:
    la sp, boot_stack + BOOT_STACK_BYTES
1:  call boot
    j watchdog_loop

/*
 * store_on_time(time, register, &value) stores 64 bits in the very first nanosecond of that time.
 * The comments count nanoseconds from two units before it.
 */
    .globl store_on_time
store_on_time:
    fld ft0, 0(a2)
    addi a0, a0, -2
    csrr t0, time /* most of the wait goes without reading it, which is slow */
    sub t0, a0, t0
    addi t0, t0, -2
    li t1, INSTRUCTIONS_PER_TIME_UNIT / 2
    mul t0, t0, t1
1:  addi t0, t0, -1
    bgtz t0, 1b
2:  csrr t0, time /* 0 or 1, the last time */
    bltu t0, a0, 2b
    .rept INSTRUCTIONS_PER_TIME_UNIT - 3
    nop
    .endr
    csrr t0, time /* 99 or 100 */
    bne t0, a0, 3f
    nop
3:  .rept INSTRUCTIONS_PER_TIME_UNIT - 2 /* from 102 */
    nop
    .endr
    fsd ft0, 0(a1)
    ret

/*
 * The watchdog times itself, so that its instructions can be taken out of a kernel's count.
 *
 * QEMU counts a block of instructions whole, even if a wfi in it stops the hart. The linker puts
 * this wfi last on a page, where every block ends.
 */
    .section .watchdog, "ax"
watchdog_loop:
    wfi
    csrr s0, instret
    call watchdog_tick /* returns where to note the two readings */
    sw s0, 0(a0)
.Lsecond_reading:
    csrr t0, instret
    sw t0, 4(a0)
    j watchdog_loop
.Lend_of_loop:

    .section .rodata
    .globl watchdog_untimed
    .balign 4
watchdog_untimed:
    .word (.Lend_of_loop - .Lsecond_reading) / 4 + 1 /* and the wfi */

    .bss
    .balign 16
boot_stack:
    .space BOOT_STACK_BYTES
