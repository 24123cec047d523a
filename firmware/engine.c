/* Serves the calls of abi/port.h. */
#include "firmware/address_space.h"
#include "firmware/cb.h"
#include "firmware/chance.h"
#include "firmware/events.h"
#include "firmware/fault.h"
#include "firmware/meter.h"
#include "firmware/preempt.h"
#include "firmware/ring.h"
#include "firmware/scheduler.h"
#include "firmware/semaphore.h"
#include "firmware/watchdog.h"

_Static_assert(FAULT_NO_SUCH_ARG + CRADLE_NO_SUCH_CB == FAULT_NO_SUCH_CB, "the same order");

enum { DOINGS_BETWEEN_SPIN_SAMPLES = 512 };

void engine_call(struct hart *hart);

/* A frame may pass the end of local RAM without touching the unmapped page below it. */
static void check_stack(struct hart *hart) {
    uint32_t sp = hart->context.registers[REGISTER_SP];
    if (likely(sp >= hart->lowest_sp))
        return;
    hart->lowest_sp = sp;
    if (sp < CRADLE_LOCAL_RAM_BASE)
        fault_fatal(hart, FAULT_STACK_OVERFLOW, DETAIL(sp));
}

static void find_tensor_extent(uint32_t *registers) {
    uint32_t is_dram = registers[REGISTER_A0];
    uint32_t base = registers[REGISTER_A1];
    uint32_t stride = registers[REGISTER_A2];
    registers[REGISTER_A0] = UINT32_MAX;
    registers[REGISTER_A1] = 0;
    for (uint32_t i = 0; i < launch->tensor_count; i++) {
        const struct launch_tensor *tensor = &launch->tensors[i];
        uint32_t offset = base - tensor->start;
        if (tensor->is_dram != is_dram || offset >= tensor->length)
            continue;
        if (stride > 0)
            registers[REGISTER_A0] = (tensor->length - offset - 1) / stride + 1;
        registers[REGISTER_A1] = CRADLE_PAST_TENSOR | (i & CRADLE_TILE_MASK)
                                                          << CRADLE_START_TILE_SHIFT;
        return;
    }
}

RARE static void pass_note(struct hart *hart, uint32_t kind, uint32_t address, uint32_t bytes) {
    const struct note_event note = {
        .note = kind, .bytes = bytes < CRADLE_MAX_NOTE_BYTES ? bytes : CRADLE_MAX_NOTE_BYTES};
    if (note.bytes > 0 && !address_space_find(hart, address, note.bytes))
        fault_fatal(hart, FAULT_BAD_ACCESS, DETAIL(address, ACCESS_LOAD));
    events_send(EVENT_NOTE, hart->agent, hart->site, &note, sizeof note, (const void *)address,
                note.bytes);
    if (launch->flags & LAUNCH_PRECISE)
        events_flush(); /* somebody may be stepping, and watching for it */
    if (kind == CRADLE_NOTE_ASSERT)
        fault_fatal(hart, FAULT_ASSERT, NO_DETAIL);
    if (kind == CRADLE_NOTE_NOT_MODELLED)
        fault_fatal(hart, FAULT_NOT_MODELLED, NO_DETAIL);
}

RARE _Noreturn static void exit_kernel(struct hart *hart) {
    noc_report_open(hart);
    if (logging())
        events_mark(EVENT_EXIT, hart->agent, hart->site);
    scheduler_retire(hart, HART_EXITED);
}

static bool poll_result(struct hart *hart, bool found) {
    if (!found)
        preempt_poll(hart);
    return found;
}

static void serve(struct hart *hart, enum cradle_call call) {
    uint32_t *registers = hart->context.registers;
    uint32_t first = registers[REGISTER_A0];
    uint32_t second = registers[REGISTER_A1];
    uint32_t third = registers[REGISTER_A2];
    const struct wait wait = {call, first, second};

    switch (call) {
    case CRADLE_CALL_NOC_WAIT:
        noc_wait(hart, (struct awaited){first, second, third});
        break;
    case CRADLE_CALL_NOC_POLL:
        registers[REGISTER_A0] =
            poll_result(hart, noc_poll(hart, (struct awaited){first, second, third}));
        break;
    case CRADLE_CALL_CB_RESERVE: /* a copy of the code for each, with the call folded in */
        cb_wait(hart, (struct wait){CRADLE_CALL_CB_RESERVE, first, second});
        break;
    case CRADLE_CALL_CB_WAIT:
        cb_wait(hart, (struct wait){CRADLE_CALL_CB_WAIT, first, second});
        break;
    case CRADLE_CALL_CB_PUSH:
        cb_hand_over(hart, (struct wait){CRADLE_CALL_CB_PUSH, first, second});
        break;
    case CRADLE_CALL_CB_POP:
        cb_hand_over(hart, (struct wait){CRADLE_CALL_CB_POP, first, second});
        break;
    case CRADLE_CALL_CB_POLL_SPACE:
    case CRADLE_CALL_CB_POLL_PAGES:
        registers[REGISTER_A0] = poll_result(hart, cb_poll(hart, wait));
        break;
    case CRADLE_CALL_SEMAPHORE_WAIT:
    case CRADLE_CALL_SEMAPHORE_WAIT_MIN:
    case CRADLE_CALL_SEMAPHORE_SET:
        semaphore_call(hart, wait);
        break;
    case CRADLE_CALL_YIELD:
        preempt_poll(hart);
        break;
    case CRADLE_CALL_NOTE:
        pass_note(hart, first, second, third);
        break;
    case CRADLE_CALL_MISUSE:
        fault_here(hart, FAULT_NO_SUCH_ARG + first % (CRADLE_NO_SUCH_CB + 1), DETAIL(second));
        break;
    case CRADLE_CALL_STRAY:
        registers[REGISTER_RA] = third;
        fault_fatal(hart, FAULT_BAD_ACCESS, DETAIL(first, second ? ACCESS_STORE : ACCESS_LOAD));
    case CRADLE_CALL_EXIT:
        exit_kernel(hart);
    default: /* only a wild jump gets here */
        fault_fatal(hart, FAULT_BAD_ACCESS, DETAIL(CRADLE_ENGINE_ENTRY, ACCESS_FETCH));
    }
}

RARE static void take_chances(struct hart *hart) {
    if (chance_taken(CHANCE_TO_LAND))
        noc_land_some(hart);
    if (chance_taken(CHANCE_TO_YIELD))
        scheduler_suspend(hart, HART_READY);
}

/* A print or a zone must not change the schedule, or adding one could hide a bug. */
static void serve_with_chances(struct hart *hart, enum cradle_call call) {
    bool may_vary = seeded() && call != CRADLE_CALL_NOTE;
    if (may_vary)
        take_chances(hart);
    serve(hart, call);
    if (may_vary)
        take_chances(hart);
}

/* The watchdog never interrupts a loop that enters the engine, as all do under --sanitize. */
static void look_for_spin(struct hart *hart) {
    if (likely(++hart->doings - hart->doings_when_sampled < DOINGS_BETWEEN_SPIN_SAMPLES))
        return;
    hart->doings_when_sampled = hart->doings;
    preempt_if_spinning(hart);
}

/* On the page of the code that calls it. */
ENTRY_POINT __attribute__((section(".text.engine_call"))) void engine_call(struct hart *hart) {
    enum cradle_call call = hart->context.registers[REGISTER_T1];
    bool full_ring = call == CRADLE_CALL_DRAIN;
    hart->site = hart->context.registers[REGISTER_PC] - sizeof(uint32_t);
    if (unlikely(hart->context.counting))
        meter_read(hart, full_ring ? BY_FULL_RING : BY_CALL);
    if (call == CRADLE_CALL_TENSOR_EXTENT) {
        find_tensor_extent(hart->context.registers);
        return;
    }

    watchdog_note_call();
    ring_take_up(hart, full_ring);
    check_stack(hart);
    if (watchdog_ticked())
        preempt_after_tick(hart);
    if (!full_ring)
        serve_with_chances(hart, call);
    look_for_spin(hart);
    ring_rewind(hart);
}
