/* The little that the firmware uses of QEMU's `virt` machine and of the privileged ISA. */
#pragma once

#include "abi/memory_map.h"

/* The ACLINT, at its physical addresses. */
#define ACLINT_BASE 0x02000000
#define ACLINT_BYTES 0x01000000
#define ACLINT_MSIP 0x02000000    /* a word for each hart: its machine software interrupt */
#define ACLINT_TIMECMP 0x02004000 /* two words for each hart: when its timer fires */
#define ACLINT_TIME 0x0200BFF8
#define ACLINT_SETSSIP 0x02F00000 /* a word for each hart: 1 raises its software interrupt */

/* Time is instructions: QEMU counts one as a nanosecond, and the timer runs at 10 MHz. */
#define INSTRUCTIONS_PER_TIME_UNIT 100

#define STATUS_SIE (1 << 1)
#define STATUS_MPP_SUPERVISOR (1 << 11)
#define STATUS_FS_DIRTY (3 << 13)
#define INTERRUPT_SOFTWARE (1 << 1)
#define INTERRUPT_MACHINE_SOFTWARE (1 << 3)
#define INTERRUPT_MACHINE_TIMER (1 << 7)
#define SATP_SV32 0x80000000

#define CAUSE_MISALIGNED_FETCH 0
#define CAUSE_FETCH_ACCESS 1
#define CAUSE_ILLEGAL_INSTRUCTION 2
#define CAUSE_MISALIGNED_LOAD 4
#define CAUSE_LOAD_ACCESS 5
#define CAUSE_MISALIGNED_STORE 6
#define CAUSE_STORE_ACCESS 7
#define CAUSE_FETCH_PAGE 12
#define CAUSE_LOAD_PAGE 13
#define CAUSE_STORE_PAGE 15
#define CAUSE_IS_INTERRUPT 0x80000000U

#ifndef __ASSEMBLER__

#include <stdint.h>

#define csr_read(name)                                                                             \
    ({                                                                                             \
        uint32_t value_;                                                                           \
        __asm__ volatile("csrr %0, " #name : "=r"(value_));                                        \
        value_;                                                                                    \
    })
#define csr_write(name, value) __asm__ volatile("csrw " #name ", %0" : : "rK"(value) : "memory")
#define csr_set(name, bits) __asm__ volatile("csrs " #name ", %0" : : "rK"(bits) : "memory")
#define csr_clear(name, bits) __asm__ volatile("csrc " #name ", %0" : : "rK"(bits) : "memory")

static inline void wait_for_interrupt(void) {
    __asm__ volatile("wfi" : : : "memory");
}

/* Where the ACLINT appears: to the watchdog, which has no paging, and to a RISC. */
enum aclint_view { ACLINT_PHYSICAL = ACLINT_BASE, ACLINT_MAPPED = CRADLE_DEVICE_BASE };

static inline volatile uint32_t *aclint(enum aclint_view view, uint32_t physical) {
    return (volatile uint32_t *)(view + (physical - ACLINT_BASE));
}

static inline uint64_t read_time(enum aclint_view view) {
    const volatile uint32_t *time = aclint(view, ACLINT_TIME);
    uint32_t high, low;
    do {
        high = time[1];
        low = time[0];
    } while (high != time[1]);
    return (uint64_t)high << 32 | low;
}

static inline void interrupt_hart(enum aclint_view view, uint32_t hart_id) {
    aclint(view, ACLINT_SETSSIP)[hart_id] = 1;
}

#endif
