#include "firmware/ring.h"

#include "firmware/events.h"
#include "firmware/fault.h"
#include "firmware/tensix.h"

void ring_init(struct thread *thread) {
    uint32_t length = launch->flags & LAUNCH_PRECISE ? 1 : RING_REQUESTS;
    thread->ring = heap_alloc(RING_REQUESTS * sizeof *thread->ring, sizeof(uint32_t));
    thread->next_request = thread->ring;
    thread->port->head = (uint32_t)thread->ring;
    thread->port->limit = (uint32_t)(thread->ring + length);
}

/* Processes one request or more, and returns the next. */
static PER_TRANSFER struct cradle_request *process_some(struct thread *thread,
                                                        struct cradle_request *first,
                                                        const struct cradle_request *end) {
    struct cradle_request *rest = noc_issue_burst(thread, first, end);
    if (likely(rest != first))
        return rest;
    noc_issue(thread, first);
    return first + 1;
}

static PER_TRANSFER void process_commands(struct thread *thread, const struct cradle_request *end) {
    if (thread->next_request < end)
        tensix_post(thread, (const void *)thread->next_request, (const void *)end);
}

OWN_PAGE static void process_up_to(struct thread *thread, struct cradle_request *end) {
    if (unlikely(end < thread->ring || end > thread->ring + RING_REQUESTS))
        fault_fatal(thread, FAULT_BAD_ACCESS, DETAIL(CRADLE_PORT_BASE, ACCESS_STORE));
    if (unlikely(thread->tensix))
        process_commands(thread, end);
    else
        for (struct cradle_request *request = thread->next_request; request < end;)
            request = process_some(thread, request, end);
    thread->next_request = end;
}

static PER_TRANSFER void process_if_any(struct thread *thread, uint32_t end) {
    if (end != (uint32_t)thread->next_request)
        process_up_to(thread, (struct cradle_request *)end);
}

/* Each of the plugin's events goes after the requests that were posted before it. */
PER_TRANSFER void ring_process(struct thread *thread) {
    while (unlikely(mailbox->pending_at)) {
        process_if_any(thread, mailbox->pending_at);
        events_fetch_from_plugin();
    }
    process_if_any(thread, thread->port->head);
}

PER_TRANSFER void ring_rewind(struct thread *thread) {
    thread->next_request = thread->ring;
    thread->port->head = (uint32_t)thread->ring;
}
