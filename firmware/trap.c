/* Serves traps: the watchdog's interrupt, polls, accesses to registers, and a kernel's own
 * faults. */
#include <semihost.h>

#include "firmware/address_space.h"
#include "firmware/events.h"
#include "firmware/fault.h"
#include "firmware/icount.h"
#include "firmware/machine.h"
#include "firmware/poll.h"
#include "firmware/preempt.h"
#include "firmware/registers.h"
#include "firmware/ring.h"
#include "firmware/run_ahead.h"
#include "firmware/watchdog.h"

void engine_trap(struct thread *thread);
_Noreturn void firmware_panic(void);
_Noreturn void firmware_give_up(void);

static uint32_t instruction_at(const struct thread *thread, uint32_t pc) {
    return address_space_find(thread, pc, sizeof(uint32_t)) ? *(const uint32_t *)pc : 0;
}

_Noreturn static void fault_on_access(struct thread *thread, uint32_t address,
                                      enum access_kind kind) {
    uint32_t sp = thread->context.registers[REGISTER_SP];
    if (sp < CRADLE_LOCAL_RAM_BASE)
        fault_fatal(thread, FAULT_STACK_OVERFLOW, DETAIL(sp));
    if (is_noc_register(address))
        fault_fatal(thread, FAULT_RAW_REGISTER, DETAIL(address));
    /* After a call through a bad pointer, only the return address still shows a line. */
    if (kind == ACCESS_FETCH)
        thread->site = thread->context.registers[REGISTER_RA] - sizeof(uint32_t);
    fault_fatal(thread, FAULT_BAD_ACCESS, DETAIL(address, kind));
}

static void serve_exception(struct thread *thread, uint32_t cause, uint32_t address) {
    uint32_t instruction = instruction_at(thread, thread->site);
    switch (cause) {
    case CAUSE_LOAD_PAGE:
    case CAUSE_LOAD_ACCESS:
    case CAUSE_MISALIGNED_LOAD:
        if (!registers_emulate(thread, instruction, address))
            fault_on_access(thread, address, ACCESS_LOAD);
        break;
    case CAUSE_STORE_PAGE:
    case CAUSE_STORE_ACCESS:
    case CAUSE_MISALIGNED_STORE:
        if (!registers_emulate(thread, instruction, address))
            fault_on_access(thread, address, ACCESS_STORE);
        break;
    case CAUSE_FETCH_PAGE:
    case CAUSE_FETCH_ACCESS:
    case CAUSE_MISALIGNED_FETCH:
        fault_on_access(thread, address, ACCESS_FETCH);
    default:
        if (!registers_emulate_counter(thread, instruction))
            fault_fatal(thread, FAULT_ILLEGAL_INSTRUCTION, DETAIL(instruction));
    }
}

/* The trap may have come in the middle of a post, so the ring is read but not rewound. */
ENTRY_POINT void engine_trap(struct thread *thread) {
    uint32_t cause = csr_read(scause);
    uint32_t address = csr_read(stval);
    csr_clear(sip, INTERRUPT_SOFTWARE);
    thread->site = thread->context.registers[REGISTER_PC];
    if (thread->context.counting)
        icount_update(thread, ENTRY_TRAP);
    csr_set(sstatus, STATUS_SIE); /* as in a call, to which a switch may return */
    ring_process(thread);
    if (cause & CAUSE_IS_INTERRUPT) {
        preempt_interrupted(thread);
        csr_clear(sip, INTERRUPT_SOFTWARE); /* another at once would make work look like a spin */
        return;
    }
    watchdog_note_call();
    run_ahead_note_poll();
    if (!poll_emulate(thread, &cause, &address))
        serve_exception(thread, cause, address);
    if (watchdog_ticked())
        preempt_after_tick(thread);
}

ENTRY_POINT _Noreturn void firmware_panic(void) {
    fault_report_at(running->agent, running->site, FAULT_FIRMWARE,
                    DETAIL(csr_read(scause), csr_read(sepc), csr_read(stval)));
    events_close();
}

/* In machine mode, with no data of the firmware's to be trusted. */
ENTRY_POINT _Noreturn void firmware_give_up(void) {
    sys_semihost_write0("the firmware cannot handle a trap\n");
    sys_semihost_exit_extended(1);
    __builtin_unreachable();
}
