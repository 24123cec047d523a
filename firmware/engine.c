/* Serves the calls of abi/port.h. */
#include "firmware/address_space.h"
#include "firmware/cb.h"
#include "firmware/dma.h"
#include "firmware/events.h"
#include "firmware/fault.h"
#include "firmware/icount.h"
#include "firmware/mail.h"
#include "firmware/noc_responses.h"
#include "firmware/preempt.h"
#include "firmware/random.h"
#include "firmware/ring.h"
#include "firmware/run_ahead.h"
#include "firmware/scheduler.h"
#include "firmware/semaphore.h"
#include "firmware/tensix.h"
#include "firmware/watchdog.h"

_Static_assert(FAULT_NO_SUCH_ARG + CRADLE_MISUSES == FAULT_CB_TOO_SMALL, "the same order");

enum { ACTIVITY_BETWEEN_SPIN_SAMPLES = 512 };

void engine_call(struct thread *thread);

/* A frame may pass the end of local RAM without touching the unmapped page below it. */
static PER_TRANSFER void check_stack(struct thread *thread) {
    uint32_t sp = thread->context.registers[REGISTER_SP];
    if (likely(sp >= thread->lowest_sp))
        return;
    thread->lowest_sp = sp;
    if (sp < CRADLE_LOCAL_RAM_BASE)
        fault_fatal(thread, FAULT_STACK_OVERFLOW, DETAIL(sp));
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

RARE static void pass_note(struct thread *thread, uint32_t kind, uint32_t address, uint32_t bytes) {
    const struct note_event note = {
        .note = kind, .bytes = bytes < CRADLE_MAX_NOTE_BYTES ? bytes : CRADLE_MAX_NOTE_BYTES};
    if (note.bytes > 0 && !address_space_find(thread, address, note.bytes))
        fault_fatal(thread, FAULT_BAD_ACCESS, DETAIL(address, ACCESS_LOAD));
    events_send(EVENT_NOTE, thread->agent, thread->site, &note, sizeof note, (const void *)address,
                note.bytes);
    if (launch->flags & LAUNCH_PRECISE)
        events_flush(); /* somebody may be stepping, and watching for it */
    if (kind == CRADLE_NOTE_ASSERT)
        fault_fatal(thread, FAULT_ASSERT, NO_DETAIL);
    if (kind == CRADLE_NOTE_NOT_MODELLED)
        fault_fatal(thread, FAULT_NOT_MODELLED, NO_DETAIL);
}

RARE _Noreturn static void exit_kernel(struct thread *thread) {
    if (thread->tensix)
        tensix_finish(thread);
    noc_report_open(thread);
    if (logging())
        events_mark(EVENT_EXIT, thread->agent, thread->site);
    scheduler_retire(thread, THREAD_EXITED);
}

static bool poll_result(struct thread *thread, bool found) {
    run_ahead_note_poll();
    if (!found)
        preempt_poll(thread);
    return found;
}

static PER_TRANSFER void use_noc(struct thread *thread, enum cradle_call call) {
    uint32_t *registers = thread->context.registers;
    uint32_t noc = registers[REGISTER_A0];
    const struct awaited awaited = {noc, registers[REGISTER_A1], registers[REGISTER_A2]};
    if (call == CRADLE_CALL_NOC_WAIT)
        noc_wait(thread, awaited);
    else if (call == CRADLE_CALL_NOC_POLL)
        registers[REGISTER_A0] = poll_result(thread, noc_poll(thread, awaited));
    else if (call == CRADLE_CALL_NOC_COUNT)
        noc_take_counts(thread, noc, registers[REGISTER_A1]);
    else
        noc_responses_clear_trids(thread, noc, registers[REGISTER_A1]);
}

static void use_mailbox(struct thread *thread, struct sync_call call) {
    uint32_t *result = &thread->context.registers[REGISTER_A0];
    if (call.call == CRADLE_CALL_MAILBOX_WRITE)
        mail_write(thread, call.object, call.amount);
    else if (call.call == CRADLE_CALL_MAILBOX_READ)
        *result = mail_read(thread, call.object);
    else
        *result = poll_result(thread, mail_has_come(thread, call.object));
}

static PER_TRANSFER void serve(struct thread *thread, enum cradle_call call) {
    uint32_t *registers = thread->context.registers;
    uint32_t first = registers[REGISTER_A0];
    uint32_t second = registers[REGISTER_A1];
    uint32_t third = registers[REGISTER_A2];
    const struct sync_call wait = {call, first, second};

    switch (call) {
    case CRADLE_CALL_NOC_WAIT ... CRADLE_CALL_NOC_CLEAR_TRIDS:
        use_noc(thread, call);
        break;
    case CRADLE_CALL_CB_RESERVE:
    case CRADLE_CALL_CB_WAIT:
        cb_wait(thread, wait);
        break;
    case CRADLE_CALL_CB_PUSH:
    case CRADLE_CALL_CB_POP:
        cb_push_or_pop(thread, wait);
        break;
    case CRADLE_CALL_CB_POLL_SPACE:
    case CRADLE_CALL_CB_POLL_PAGES:
        registers[REGISTER_A0] = poll_result(thread, cb_poll(thread, wait));
        break;
    case CRADLE_CALL_SEMAPHORE_WAIT:
    case CRADLE_CALL_SEMAPHORE_WAIT_MIN:
    case CRADLE_CALL_SEMAPHORE_SET:
        semaphore_call(thread, wait);
        break;
    case CRADLE_CALL_TENSIX_SYNC:
        tensix_sync(thread);
        break;
    case CRADLE_CALL_MAILBOX_WRITE ... CRADLE_CALL_MAILBOX_POLL:
        use_mailbox(thread, wait);
        break;
    case CRADLE_CALL_YIELD:
        preempt_poll(thread);
        break;
    case CRADLE_CALL_NOTE:
        pass_note(thread, first, second, third);
        break;
    case CRADLE_CALL_REFUSE:
        pass_note(thread, CRADLE_NOTE_NOT_MODELLED, first, second);
        break;
    case CRADLE_CALL_MISUSE:
        fault_here(thread, FAULT_NO_SUCH_ARG + first % CRADLE_MISUSES, DETAIL(second));
        break;
    case CRADLE_CALL_EXIT:
        exit_kernel(thread);
    default: /* only a wild jump gets here */
        fault_fatal(thread, FAULT_BAD_ACCESS, DETAIL(CRADLE_ENGINE_ENTRY, ACCESS_FETCH));
    }
}

RARE static void vary_schedule(struct thread *thread) {
    if (random_decide(DECISION_LAND))
        thread->tensix ? tensix_run(thread) : noc_land_some(thread);
    if (random_decide(DECISION_YIELD))
        scheduler_suspend(thread, THREAD_READY);
}

/* A print or a zone must not change the schedule, or adding one could hide a bug. */
static PER_TRANSFER void serve_with_seed(struct thread *thread, enum cradle_call call) {
    bool may_vary = seeded() && call != CRADLE_CALL_NOTE;
    if (may_vary)
        vary_schedule(thread);
    serve(thread, call);
    if (may_vary)
        vary_schedule(thread);
}

/* The watchdog never interrupts a loop that enters the engine. */
static PER_TRANSFER void look_for_spin(struct thread *thread) {
    if (likely(++thread->activity - thread->activity_when_sampled < ACTIVITY_BETWEEN_SPIN_SAMPLES))
        return;
    thread->activity_when_sampled = thread->activity;
    preempt_if_spinning(thread);
}

static PER_TRANSFER void take_call(struct thread *thread, enum cradle_call call) {
    bool full_ring = call == CRADLE_CALL_DRAIN;
    thread->site = thread->context.registers[REGISTER_PC] - sizeof(uint32_t);
    if (unlikely(thread->context.counting))
        icount_update(thread, full_ring ? ENTRY_FULL_RING : ENTRY_CALL);
    if (call == CRADLE_CALL_TENSOR_EXTENT) {
        find_tensor_extent(thread->context.registers);
        return;
    }

    watchdog_note_call();
    thread->loads_polled = 0;
    ring_process(thread);
    check_stack(thread);
    if (watchdog_ticked())
        preempt_after_tick(thread);
    if (unlikely(dma_is_due()))
        dma_charge(thread);
    if (!full_ring)
        serve_with_seed(thread, call);
    if (unlikely(thread->tensix))
        tensix_hold_back(thread);
    look_for_spin(thread);
    ring_rewind(thread);
}

/* The calls that are made for each tile have a copy of the code, with their number folded in. */
OWN_PAGE static void take_noc_wait(struct thread *thread) {
    take_call(thread, CRADLE_CALL_NOC_WAIT);
}

OWN_PAGE static void take_reserve(struct thread *thread) {
    take_call(thread, CRADLE_CALL_CB_RESERVE);
}

OWN_PAGE static void take_push(struct thread *thread) {
    take_call(thread, CRADLE_CALL_CB_PUSH);
}

OWN_PAGE static void take_wait(struct thread *thread) {
    take_call(thread, CRADLE_CALL_CB_WAIT);
}

OWN_PAGE static void take_pop(struct thread *thread) {
    take_call(thread, CRADLE_CALL_CB_POP);
}

static void take_any(struct thread *thread) {
    take_call(thread, thread->context.registers[REGISTER_T1]);
}

/* On the page of the code that calls it. */
ENTRY_POINT __attribute__((section(".text.engine_call"))) void engine_call(struct thread *thread) {
    enum { ANY_LATER = CRADLE_CALL_CB_POP + 1 };
    static void (*const TAKERS[])(struct thread *) = {
        [0 ... CRADLE_CALL_NOC_WAIT - 1] = take_any,
        [CRADLE_CALL_NOC_WAIT] = take_noc_wait,
        [CRADLE_CALL_NOC_WAIT + 1 ... CRADLE_CALL_CB_RESERVE - 1] = take_any,
        [CRADLE_CALL_CB_RESERVE] = take_reserve,
        [CRADLE_CALL_CB_PUSH] = take_push,
        [CRADLE_CALL_CB_WAIT] = take_wait,
        [CRADLE_CALL_CB_POP] = take_pop,
        [ANY_LATER] = take_any,
    };
    uint32_t call = thread->context.registers[REGISTER_T1];
    TAKERS[call < ANY_LATER ? call : ANY_LATER](thread);
}
