#include "firmware/wait.h"

#include "firmware/events.h"
#include "firmware/fault.h"
#include "firmware/loop.h"
#include "firmware/scheduler.h"

static uint32_t semaphore_value(const struct thread *thread) {
    return *(const uint32_t *)(thread->core->l1 + thread->wait.object);
}

static uint32_t pages_held(const struct thread *thread) {
    const struct cb_counters *cb = &thread->core->cbs[thread->wait.object];
    return cb->pushed - cb->popped;
}

PER_TRANSFER bool wait_is_over(const struct thread *thread) {
    const struct sync_call *wait = &thread->wait;
    switch (wait->call) {
    case CRADLE_CALL_SEMAPHORE_WAIT:
        return semaphore_value(thread) == wait->amount;
    case CRADLE_CALL_SEMAPHORE_WAIT_MIN:
        return semaphore_value(thread) >= wait->amount;
    case CRADLE_CALL_CB_WAIT:
    case CRADLE_CALL_CB_POLL_PAGES:
        return pages_held(thread) >= wait->amount;
    case CRADLE_CALL_YIELD:
        return loop_classify(thread) != LOOP_STUCK;
    default:
        return thread->port->cbs[wait->object].fifo_num_pages - pages_held(thread) >= wait->amount;
    }
}

/* A semaphore may move on between the wake-up and the turn, as it may between two polls. */
PER_TRANSFER void wait_until_over(struct thread *thread, struct sync_call wait) {
    thread->wait = wait;
    if (wait_is_over(thread))
        return;
    if (logging())
        events_mark(EVENT_BLOCK, thread->agent, thread->site);
    scheduler_note_progress();
    do
        scheduler_suspend(thread, THREAD_WAITING);
    while (!wait_is_over(thread));
}

void wait_report(const struct thread *thread) {
    const struct sync_call *wait = &thread->wait;
    if (wait->call == CRADLE_CALL_CB_WAIT || wait->call == CRADLE_CALL_CB_RESERVE)
        fault_report(thread, FAULT_WAITS_FOR_CB, DETAIL(wait->object, wait->amount, wait->call));
    else if (wait->call == CRADLE_CALL_YIELD)
        fault_report(thread, FAULT_SPINS, NO_DETAIL);
    else
        fault_report(thread, FAULT_WAITS_FOR_SEMAPHORE,
                     DETAIL(wait->object, wait->amount, wait->call, semaphore_value(thread)));
}
