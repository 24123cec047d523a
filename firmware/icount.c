#include "firmware/icount.h"

#include "firmware/events.h"
#include "firmware/machine.h"
#include "firmware/watchdog.h"

/* The length of CRADLE_ASM_CALL in hal/cradle/engine.h. */
enum { CALL_INSTRUCTIONS = 3 };

static uint32_t entry_cost(enum entry_path path) {
    if (path == ENTRY_TRAP)
        return entry_costs.trap_entry;
    return entry_costs.call_entry + (path == ENTRY_FULL_RING ? CALL_INSTRUCTIONS : 0);
}

/* An interrupt may come on the way in or out, between a kernel's last instruction and a reading. */
static uint32_t nested_interrupt_share(uint32_t from, uint32_t to) {
    return nested_interrupt_at != 0 && nested_interrupt_at - from < to - from
               ? entry_costs.nested_interrupt
               : 0;
}

static void send_cycles(void) {
    const struct event *event =
        events_reserve(sizeof(struct cycles_event) +
                       (RING_REQUESTS + PLUGIN_BATCH_SAMPLES) * sizeof(struct cycle_stamp));
    ring_doorbell(DOORBELL_CYCLES);
    events_commit(1, event->words * sizeof(uint32_t));
}

/* instret counts every hart, but only the watchdog has run since this thread left the engine. */
__attribute__((noinline)) void icount_update(struct thread *thread, enum entry_path path) {
    uint32_t from = thread->context.left_at;
    uint32_t to = thread->context.entered_at;
    uint32_t others = thread->return_cost + entry_cost(path) + watchdog_share(from, to) +
                      nested_interrupt_share(from, to);
    nested_interrupt_at = 0; /* or it would count again when instret wraps */
    /* In 64 bits, since this is negative if a trap split a full ring's call and counted part. */
    thread->instructions += (uint64_t)(to - from) - others;
    thread->return_cost = path == ENTRY_TRAP ? entry_costs.trap_return : entry_costs.call_return;

    if (launch->flags & LAUNCH_CLOCK) {
        const struct clock_event clock = {
            .instructions_low = (uint32_t)thread->instructions,
            .instructions_high = (uint32_t)(thread->instructions >> 32),
        };
        SEND(EVENT_CLOCK, thread->agent, thread->site, &clock);
    }
    if (launch->flags & LAUNCH_CYCLES)
        send_cycles();
}

enum { SHORTER_THAN_A_TICK = 40 };

static uint32_t turn_given_at;

void icount_before_wake(void) {
    csr_clear(sip, INTERRUPT_SOFTWARE); /* a late one of the watchdog's would wake this hart */
    turn_given_at = csr_read(instret);
}

/*
 * QEMU may have stopped the other hart short of its wfi, and would run the rest of it in the midst
 * of this one's kernel. Then the switch did not take as long as usual. Or it may have put this
 * hart ahead of the watchdog, which when late is stopped halfway through its tick. A wfi that ends
 * at once lets every other hart catch up, but is too slow to do each time.
 */
void icount_after_wake(void) {
    static uint32_t usual_length;
    uint32_t length = csr_read(instret) - turn_given_at;
    if (length == usual_length && !watchdog_is_late())
        return;
    if (length < SHORTER_THAN_A_TICK)
        usual_length = length;
    csr_set(sip, INTERRUPT_SOFTWARE);
    wait_for_interrupt();
    csr_clear(sip, INTERRUPT_SOFTWARE);
}
