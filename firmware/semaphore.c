#include "firmware/semaphore.h"

#include "firmware/events.h"
#include "firmware/fault.h"
#include "firmware/scheduler.h"
#include "firmware/wait.h"

static void set(struct thread *thread, uint32_t address, uint32_t value) {
    uint32_t *word = (uint32_t *)(thread->core->l1 + address);
    if (*word == value)
        return;
    *word = value;
    scheduler_note_progress();
    scheduler_recheck(thread->core);
}

void semaphore_call(struct thread *thread, struct sync_call call) {
    bool is_set = call.call == CRADLE_CALL_SEMAPHORE_SET;
    if (call.object > launch->nodes[thread->core->node].l1.bytes - sizeof(uint32_t))
        fault_fatal(thread, FAULT_BAD_ACCESS,
                    DETAIL(call.object, is_set ? ACCESS_STORE : ACCESS_LOAD));
    if (is_set)
        set(thread, call.object, call.amount);
    else
        wait_until_over(thread, call);
    if (logging()) {
        const struct semaphore_event event = {
            .call = call.call,
            .address = call.object,
            .value = call.amount,
            .held = *(const uint32_t *)(thread->core->l1 + call.object),
        };
        SEND(EVENT_SEMAPHORE, thread->agent, thread->site, &event);
    }
}
