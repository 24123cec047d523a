#include "firmware/wait.h"

#include "firmware/events.h"
#include "firmware/fault.h"
#include "firmware/loop.h"
#include "firmware/mail.h"
#include "firmware/noc_counts.h"
#include "firmware/scheduler.h"
#include "firmware/tensix.h"

static uint32_t semaphore_value(const struct thread *thread) {
    return *(const uint32_t *)(thread->core->l1 + thread->wait.object);
}

static PER_TRANSFER uint32_t pages_held(const struct thread *thread) {
    const struct core *core = thread->core;
    uint32_t index = thread->wait.object;
    return core->cbs[index].pushed -
           (thread->tensix ? core->coprocessor->pops[index].posted : core->cbs[index].popped);
}

/* Less than none, if more has been pushed than was reserved. */
static PER_TRANSFER int32_t pages_free(const struct thread *thread) {
    const struct core *core = thread->core;
    uint32_t index = thread->wait.object;
    uint32_t pushed =
        thread->tensix ? core->coprocessor->pushes[index].posted : core->cbs[index].pushed;
    return (int32_t)(thread->port->cbs[index].fifo_num_pages - (pushed - core->cbs[index].popped));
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
    case CRADLE_CALL_NOC_WAIT:
        return !noc_counts_lag(thread, wait->object, wait->amount);
    case CRADLE_CALL_TENSIX_SYNC:
        return tensix_queue(thread)->length <= wait->amount;
    case CRADLE_CALL_MAILBOX_WRITE:
        return mail_has_room(thread);
    case CRADLE_CALL_MAILBOX_READ:
        return mail_has_come(thread, wait->object);
    default:
        return pages_free(thread) >= (int64_t)wait->amount;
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

/* A TRISC's queue is at an earlier line than its RISC, and so nearer to the cause. */
void wait_report(const struct thread *thread) {
    const struct sync_call *wait = &thread->wait;
    if (thread->tensix && tensix_queue(thread)->length > 0)
        fault_report_at(thread->agent, tensix_queue(thread)->site, FAULT_QUEUE_WAITS,
                        DETAIL(tensix_queue(thread)->wait, tensix_queue(thread)->serial));
    else if (wait->call == CRADLE_CALL_MAILBOX_WRITE || wait->call == CRADLE_CALL_MAILBOX_READ)
        fault_report(thread, FAULT_WAITS_FOR_MAIL, DETAIL(wait->object, wait->call));
    else if (wait->call == CRADLE_CALL_CB_WAIT || wait->call == CRADLE_CALL_CB_RESERVE)
        fault_report(thread, FAULT_WAITS_FOR_CB, DETAIL(wait->object, wait->amount, wait->call));
    else if (wait->call == CRADLE_CALL_NOC_WAIT)
        noc_counts_report_wait(thread);
    else if (wait->call == CRADLE_CALL_YIELD)
        fault_report(thread, FAULT_SPINS, NO_DETAIL);
    else
        fault_report(thread, FAULT_WAITS_FOR_SEMAPHORE,
                     DETAIL(wait->object, wait->amount, wait->call, semaphore_value(thread)));
}
