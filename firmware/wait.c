#include "firmware/wait.h"

#include "firmware/events.h"
#include "firmware/fault.h"
#include "firmware/loop.h"
#include "firmware/scheduler.h"

static uint32_t semaphore_value(const struct hart *hart) {
    return *(const uint32_t *)(hart->core->l1 + hart->wait.subject);
}

static uint32_t pages_held(const struct hart *hart) {
    const struct cb_counters *cb = &hart->core->cbs[hart->wait.subject];
    return cb->pushed - cb->popped;
}

PER_TRANSFER bool wait_is_over(const struct hart *hart) {
    const struct wait *wait = &hart->wait;
    switch (wait->call) {
    case CRADLE_CALL_SEMAPHORE_WAIT:
        return semaphore_value(hart) == wait->amount;
    case CRADLE_CALL_SEMAPHORE_WAIT_MIN:
        return semaphore_value(hart) >= wait->amount;
    case CRADLE_CALL_CB_WAIT:
    case CRADLE_CALL_CB_POLL_PAGES:
        return pages_held(hart) >= wait->amount;
    case CRADLE_CALL_YIELD:
        return loop_judge(hart) != LOOP_STUCK;
    default:
        return hart->port->cbs[wait->subject].fifo_num_pages - pages_held(hart) >= wait->amount;
    }
}

/* A semaphore may move on between the wake-up and the turn, as it may between two polls. */
PER_TRANSFER void wait_until_over(struct hart *hart, struct wait wait) {
    hart->wait = wait;
    if (wait_is_over(hart))
        return;
    if (logging())
        events_mark(EVENT_BLOCK, hart->agent, hart->site);
    scheduler_note_progress();
    do
        scheduler_suspend(hart, HART_WAITING);
    while (!wait_is_over(hart));
}

void wait_report(const struct hart *hart) {
    const struct wait *wait = &hart->wait;
    if (wait->call == CRADLE_CALL_CB_WAIT || wait->call == CRADLE_CALL_CB_RESERVE)
        fault_report(hart, FAULT_WAITS_FOR_CB, DETAIL(wait->subject, wait->amount, wait->call));
    else if (wait->call == CRADLE_CALL_YIELD)
        fault_report(hart, FAULT_SPINS, NO_DETAIL);
    else
        fault_report(hart, FAULT_WAITS_FOR_SEMAPHORE,
                     DETAIL(wait->subject, wait->amount, wait->call, semaphore_value(hart)));
}
