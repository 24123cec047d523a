#include "firmware/tensix.h"

#include <string.h>

#include "firmware/cb_queue.h"
#include "firmware/events.h"
#include "firmware/fault.h"
#include "firmware/preempt.h"
#include "firmware/scheduler.h"
#include "firmware/wait.h"

_Static_assert(sizeof(struct cradle_command) == sizeof(struct cradle_request), "they share a ring");

static volatile struct tensix_exchange *const exchange =
    &((struct launch *)CRADLE_ARENA_BASE)->exchange;

static PER_TRANSFER void ask(enum tensix_request request) {
    exchange->request = request;
    ring_doorbell(DOORBELL_TENSIX);
}

void tensix_init(struct thread *thread) {
    struct core *core = thread->core;
    thread->tensix = thread->risc->tensix;
    if (!thread->tensix)
        return;
    if (!core->coprocessor)
        core->coprocessor = heap_alloc(sizeof *core->coprocessor, sizeof(uint32_t));
    core->coprocessor->shared = thread->tensix;
    core->coprocessor->triscs[risc_trisc(thread->risc->kind)] = thread;
}

static struct detail detail_of(const volatile struct tensix_fault *fault) {
    return DETAIL(fault->detail[0], fault->detail[1], fault->detail[2], fault->detail[3]);
}

RARE static void report_faults(struct thread *thread, const struct cradle_command *command) {
    struct cradle_request request;
    memcpy(&request, command, sizeof request);
    for (uint32_t i = 0; i < exchange->fault_count; i++)
        fault_in(thread, &request, exchange->faults[i].fault, detail_of(&exchange->faults[i]));
}

PER_TRANSFER void tensix_post(struct thread *thread, const struct cradle_command *first,
                              const struct cradle_command *end) {
    const struct post_event post = {.serial = thread->commands_posted, .count = end - first};
    if (logging())
        SEND(EVENT_POST, thread->agent, first->site, &post);
    thread->commands_posted += post.count;
    thread->core->coprocessor->has_new_commands = true;
    exchange->next = first;
    exchange->end = end;
    do {
        ask(TENSIX_POST);
        if (unlikely(exchange->fault_count > 0))
            report_faults(thread, exchange->next - 1);
    } while (unlikely(exchange->next != end));
}

RARE static void send_print(const struct thread *owner, const volatile struct tensix_step *step) {
    const struct step_print print = step->print;
    const uint32_t format_bytes = print.from_dst ? sizeof print.format : 0;
    const struct {
        struct note_event note;
        uint32_t format;
    } head = {{.note = CRADLE_NOTE_BODY, .bytes = format_bytes + print.bytes}, print.format};
    const uint8_t *memory = print.from_dst ? (const uint8_t *)owner->tensix->dst : owner->core->l1;
    events_send(EVENT_NOTE, owner->agent, step->site, &head, sizeof head.note + format_bytes,
                memory + print.offset, print.bytes);
    if (launch->flags & LAUNCH_PRECISE)
        events_flush();
}

static PER_TRANSFER void take_step(struct coprocessor *coprocessor,
                                   const volatile struct tensix_step *step) {
    struct thread *owner = coprocessor->triscs[step->trisc];
    enum cradle_call call = step->kind == STEP_PUSH ? CRADLE_CALL_CB_PUSH : CRADLE_CALL_CB_POP;
    if (step->kind == STEP_PUSH || step->kind == STEP_POP)
        cb_queue_take_step(owner, step->site,
                           (struct sync_call){call, step->pages.cb, step->pages.count});
    else if (step->kind == STEP_FAULT)
        fault_in_queue(owner, step->site, step->fault.fault, detail_of(&step->fault));
    else if (step->kind == STEP_PRINT)
        send_print(owner, step);
}

/* A queue waits only for another, so nothing but a new command can let one go on. */
OWN_PAGE void tensix_run(struct thread *thread) {
    struct coprocessor *coprocessor = thread->core->coprocessor;
    uint64_t cost = 0;
    while (coprocessor->has_new_commands) {
        if (logging())
            events_reserve(PLUGIN_BATCH_STEPS * sizeof(struct step_event));
        ask(TENSIX_RUN);
        coprocessor->has_new_commands = exchange->step_count > 0;
        if (exchange->step_count == 0)
            break;
        if (logging())
            events_commit(exchange->step_count, sizeof(struct step_event));
        if (unlikely(coprocessor->shared->is_watched))
            debugger_see_event();
        cost += exchange->cost;
        take_step(coprocessor, &exchange->last_step);
    }
    preempt_charge_native(thread, cost);
}

static void wait_for_queue(struct thread *thread, uint32_t commands_left) {
    wait_until_over(thread, (struct sync_call){CRADLE_CALL_TENSIX_SYNC, 0, commands_left});
}

/* So that somebody who steps sees each call's effect in DST. The card's RISC would not wait. */
RARE static void keep_in_step(struct thread *thread) {
    tensix_run(thread);
    thread->may_give_up = true;
    wait_for_queue(thread, 0);
    thread->may_give_up = false;
}

PER_TRANSFER void tensix_hold_back(struct thread *thread) {
    if (unlikely(launch->flags & LAUNCH_PRECISE) && tensix_queue(thread)->length > 0)
        keep_in_step(thread);
    if (tensix_queue(thread)->length >= QUEUE_COMMANDS)
        wait_for_queue(thread, QUEUE_COMMANDS / 2);
}

void tensix_sync(struct thread *thread) {
    if (!thread->tensix)
        return;
    tensix_run(thread);
    wait_for_queue(thread, 0);
    if (logging())
        events_mark(EVENT_SYNC, thread->agent, thread->site);
}

RARE void tensix_finish(struct thread *thread) {
    ask(TENSIX_END_THREAD);
    for (uint32_t i = 0; i < exchange->fault_count; i++)
        fault_here(thread, exchange->faults[i].fault, detail_of(&exchange->faults[i]));
    tensix_sync(thread);
}
