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

/* A digest of the return addresses on the stack: a waiver may hold for one caller alone. */
static uint32_t callers_of(const struct hart *hart) {
    const uint32_t *words = (const uint32_t *)hart->local_ram;
    uint32_t top = (hart->context.registers[REGISTER_SP] - CRADLE_LOCAL_RAM_BASE) / sizeof *words;
    uint32_t digest = 0;
    for (uint32_t i = top; i < launch->local_ram_bytes / sizeof *words; i++) {
        if (words[i] / CRADLE_CODE_SLOT_BYTES == hart->site / CRADLE_CODE_SLOT_BYTES)
            digest = digest * 31 + words[i];
    }
    return digest;
}

/* A waived fault in a loop would otherwise flood the stream. */
static bool is_news(struct hart *hart, struct sent_fault fault) {
    for (uint32_t i = 0; i < hart->sent_fault_count && i < REMEMBERED_FAULTS; i++) {
        if (memcmp(&hart->sent_faults[i], &fault, sizeof fault) == 0)
            return false;
    }
    hart->sent_faults[hart->sent_fault_count++ % REMEMBERED_FAULTS] = fault;
    return true;
}

_Noreturn static void stop(struct hart *hart) {
    events_flush();
    debugger_stop(hart->agent);
    scheduler_retire(hart, HART_FAULTED);
}

RARE void fault_here(struct hart *hart, enum fault fault, struct detail detail) {
    if (is_news(hart, (struct sent_fault){fault, hart->site, callers_of(hart)}))
        fault_report(hart, fault, detail);
    if (!waived(fault))
        stop(hart);
}

RARE void fault_in(struct hart *hart, const struct cradle_request *request, enum fault fault,
                   struct detail detail) {
    bool at_site = launch->flags & LAUNCH_PRECISE;
    if (is_news(hart, (struct sent_fault){fault, request->site, at_site ? callers_of(hart) : 0})) {
        struct fault_event event = event_for(fault, detail);
        event.request = *request;
        if (!(request->op & CRADLE_MULTICAST))
            event.request.destinations = 0;
        send(&event, hart->agent, request->site, at_site ? hart : NULL);
    }
    if (!waived(fault))
        stop(hart);
}

RARE _Noreturn void fault_fatal(struct hart *hart, enum fault fault, struct detail detail) {
    fault_report(hart, fault, detail);
    stop(hart);
}
