#include "firmware/fault.h"

#include <string.h>

#include "firmware/events.h"
#include "firmware/scheduler.h"

_Static_assert(FAULT_COUNT <= 8 * sizeof launch->waived, "a bit for each");

static struct fault_event event_for(enum fault fault, struct detail detail) {
    struct fault_event event = {.fault = fault};
    memcpy(event.detail, detail.words, sizeof event.detail);
    return event;
}

/* `stopped` is the RISC, if it still stands at the site. */
RARE static void send(struct fault_event *event, uint32_t agent, uint32_t site,
                      const struct hart *stopped) {
    if (stopped)
        memcpy(event->registers, stopped->context.registers, sizeof event->registers);
    events_send(EVENT_FAULT, agent, site, event, sizeof *event, stopped ? stopped->local_ram : NULL,
                stopped ? launch->local_ram_bytes : 0);
}

void fault_report(const struct hart *hart, enum fault fault, struct detail detail) {
    struct fault_event event = event_for(fault, detail);
    send(&event, hart->agent, hart->site, hart);
}

void fault_report_at(uint32_t agent, uint32_t site, enum fault fault, struct detail detail) {
    struct fault_event event = event_for(fault, detail);
    send(&event, agent, site, NULL);
}

static bool waived(enum fault fault) {
    return launch->waived[fault / 32] >> (fault % 32) & 1;
}

/* A waived fault in a loop would otherwise flood the stream. */
static bool is_news(struct hart *hart, enum fault fault, uint32_t site) {
    for (uint32_t i = 0; i < hart->sent_fault_count && i < REMEMBERED_FAULTS; i++) {
        if (hart->sent_faults[i].fault == fault && hart->sent_faults[i].site == site)
            return false;
    }
    hart->sent_faults[hart->sent_fault_count++ % REMEMBERED_FAULTS] =
        (struct sent_fault){fault, site};
    return true;
}

_Noreturn static void stop(struct hart *hart) {
    events_flush();
    debugger_stop(hart->agent);
    scheduler_retire(hart, HART_FAULTED);
}

RARE void fault_here(struct hart *hart, enum fault fault, struct detail detail) {
    if (is_news(hart, fault, hart->site))
        fault_report(hart, fault, detail);
    if (!waived(fault))
        stop(hart);
}

RARE void fault_in(struct hart *hart, const struct cradle_request *request, enum fault fault,
                   struct detail detail) {
    if (is_news(hart, fault, request->site)) {
        struct fault_event event = event_for(fault, detail);
        event.request = *request;
        if (!(request->op & CRADLE_MULTICAST))
            event.request.destinations = 0;
        send(&event, hart->agent, request->site, launch->flags & LAUNCH_PRECISE ? hart : NULL);
    }
    if (!waived(fault))
        stop(hart);
}

RARE _Noreturn void fault_fatal(struct hart *hart, enum fault fault, struct detail detail) {
    fault_report(hart, fault, detail);
    stop(hart);
}
