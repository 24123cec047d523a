#include "firmware/semaphore.h"

#include "firmware/events.h"
#include "firmware/fault.h"
#include "firmware/scheduler.h"
#include "firmware/wait.h"

static void set(struct hart *hart, uint32_t address, uint32_t value) {
    uint32_t *word = (uint32_t *)(hart->core->l1 + address);
    if (*word == value)
        return;
    *word = value;
    scheduler_note_progress();
    scheduler_recheck(hart->core);
}

void semaphore_call(struct hart *hart, struct wait call) {
    bool is_set = call.call == CRADLE_CALL_SEMAPHORE_SET;
    if (call.subject > launch->nodes[hart->core->node].bytes - sizeof(uint32_t))
        fault_fatal(hart, FAULT_BAD_ACCESS,
                    DETAIL(call.subject, is_set ? ACCESS_STORE : ACCESS_LOAD));
    if (is_set)
        set(hart, call.subject, call.amount);
    else
        wait_until_over(hart, call);
    if (logging()) {
        const struct semaphore_event event = {
            .call = call.call, .address = call.subject, .value = call.amount};
        SEND(EVENT_SEMAPHORE, hart->agent, hart->site, &event);
    }
}
