#include "firmware/fault.h"

#include <string.h>

#include "firmware/events.h"
#include "firmware/scheduler.h"

static struct fault_event event_for(enum fault fault, struct detail detail) {
    struct fault_event event = {.fault = fault};
    memcpy(event.detail, detail.words, sizeof event.detail);
    return event;
}

/* `stopped` is the RISC, if it is still at the site. */
RARE static void send(struct fault_event *event, uint32_t agent, uint32_t site,
                      const struct thread *stopped) {
    if (stopped)
        memcpy(event->registers, stopped->context.registers, sizeof event->registers);
    events_send(EVENT_FAULT, agent, site, event, sizeof *event, stopped ? stopped->local_ram : NULL,
                stopped ? stopped->risc->local_ram_bytes : 0);
}

void fault_report(const struct thread *thread, enum fault fault, struct detail detail) {
    struct fault_event event = event_for(fault, detail);
    send(&event, thread->agent, thread->site, thread);
}

void fault_report_at(uint32_t agent, uint32_t site, enum fault fault, struct detail detail) {
    struct fault_event event = event_for(fault, detail);
    send(&event, agent, site, NULL);
}

static bool waived(enum fault fault) {
    return fault_set_has(&launch->waived, fault);
}

/* A digest of the return addresses on the stack: a waiver may hold for one caller alone. */
static uint32_t callers_of(const struct thread *thread) {
    const uint32_t *words = (const uint32_t *)thread->local_ram;
    uint32_t top = (thread->context.registers[REGISTER_SP] - CRADLE_LOCAL_RAM_BASE) / sizeof *words;
    uint32_t digest = 0;
    for (uint32_t i = top; i < thread->risc->local_ram_bytes / sizeof *words; i++) {
        if (words[i] / CRADLE_CODE_SLOT_BYTES == thread->site / CRADLE_CODE_SLOT_BYTES)
            digest = digest * 31 + words[i];
    }
    return digest;
}

/* A waived fault in a loop would otherwise flood the stream. */
static bool is_first_report(struct thread *thread, struct sent_fault fault) {
    for (uint32_t i = 0; i < thread->sent_fault_count && i < REMEMBERED_FAULTS; i++) {
        if (memcmp(&thread->sent_faults[i], &fault, sizeof fault) == 0)
            return false;
    }
    thread->sent_faults[thread->sent_fault_count++ % REMEMBERED_FAULTS] = fault;
    return true;
}

RARE void fault_in_queue(struct thread *thread, uint32_t site, enum fault fault,
                         struct detail detail) {
    if (is_first_report(thread, (struct sent_fault){fault, site, 0}))
        fault_report_at(thread->agent, site, fault, detail);
}

_Noreturn static void stop(struct thread *thread) {
    events_flush();
    debugger_stop(thread->agent);
    scheduler_retire(thread, THREAD_FAULTED);
}

RARE void fault_here(struct thread *thread, enum fault fault, struct detail detail) {
    if (is_first_report(thread, (struct sent_fault){fault, thread->site, callers_of(thread)}))
        fault_report(thread, fault, detail);
    if (!waived(fault))
        stop(thread);
}

RARE void fault_in(struct thread *thread, const struct cradle_request *request, enum fault fault,
                   struct detail detail) {
    bool at_site = launch->flags & LAUNCH_PRECISE;
    if (is_first_report(
            thread, (struct sent_fault){fault, request->site, at_site ? callers_of(thread) : 0})) {
        struct fault_event event = event_for(fault, detail);
        event.request = *request;
        if (!thread->tensix && !(request->op & CRADLE_MULTICAST))
            event.request.destinations = 0;
        send(&event, thread->agent, request->site, at_site ? thread : NULL);
    }
    if (!waived(fault))
        stop(thread);
}

RARE _Noreturn void fault_fatal(struct thread *thread, enum fault fault, struct detail detail) {
    fault_report(thread, fault, detail);
    stop(thread);
}
