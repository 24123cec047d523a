#include "firmware/meter.h"

#include "firmware/events.h"
#include "firmware/machine.h"
#include "firmware/watchdog.h"

/* The length of CRADLE_ASM_CALL in hal/cradle/engine.h. */
enum { CALL_INSTRUCTIONS = 3 };

static uint32_t entry_cost(enum way_in way) {
    if (way == BY_TRAP)
        return entry_costs.trap_entry;
    return entry_costs.call_entry + (way == BY_FULL_RING ? CALL_INSTRUCTIONS : 0);
}

/* An interrupt may come on the way in or out, between a kernel's last instruction and a reading. */
static uint32_t detour_share(uint32_t from, uint32_t to) {
    return detour_at != 0 && detour_at - from < to - from ? entry_costs.detour : 0;
}

/* instret counts every hart, but only the watchdog can have run since this one left the engine. */
__attribute__((noinline)) void meter_read(struct hart *hart, enum way_in way) {
    uint32_t from = hart->context.left_at;
    uint32_t to = hart->context.entered_at;
    uint32_t others =
        hart->return_cost + entry_cost(way) + watchdog_share(from, to) + detour_share(from, to);
    detour_at = 0; /* or it would count again when instret wraps */
    /* In 64 bits, since this is negative if a trap split a full ring's call and counted part. */
    hart->instructions += (uint64_t)(to - from) - others;
    hart->return_cost = way == BY_TRAP ? entry_costs.trap_return : entry_costs.call_return;

    if (launch->flags & LAUNCH_CLOCK) {
        const struct clock_event clock = {
            .instructions_low = (uint32_t)hart->instructions,
            .instructions_high = (uint32_t)(hart->instructions >> 32),
        };
        SEND(EVENT_CLOCK, hart->agent, hart->site, &clock);
    }
}

enum { SHORTER_THAN_A_TICK = 40 };

static uint32_t turn_given_at;

void meter_give_turn(void) {
    csr_clear(sip, INTERRUPT_SOFTWARE); /* a late one of the watchdog's would wake this hart */
    turn_given_at = csr_read(instret);
}

/*
 * QEMU may have stopped the other hart short of its wfi, and would run the rest of it in the midst
 * of this one's kernel. Then the hand-over did not take as long as usual. Or it may have put this
 * hart ahead of the watchdog, which when late is stopped halfway through its tick. A wfi that ends
 * at once lets every other hart catch up, but is too slow to do each time.
 */
void meter_take_turn(void) {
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
