#include "firmware/ring.h"

#include "firmware/events.h"
#include "firmware/fault.h"

enum { POLLING_LOADS = 64 };

static bool announces_access(const struct cradle_request *request) {
    return op_kind(request->op) >= CRADLE_LOAD;
}

/* The loops that process requests look one past the last. */
void ring_init(struct thread *thread) {
    uint32_t length = launch->flags & LAUNCH_PRECISE ? 1 : RING_REQUESTS;
    thread->ring = heap_alloc((RING_REQUESTS + 1) * sizeof *thread->ring, sizeof(uint32_t));
    thread->next_request = thread->ring;
    thread->port->head = (uint32_t)thread->ring;
    thread->port->limit = (uint32_t)(thread->ring + length);
}

/* Loads and stores come by the million, so this loop has a single branch. Returns what follows. */
static PER_TRANSFER struct cradle_request *log_loads_and_stores(struct thread *thread,
                                                                struct cradle_request *first,
                                                                const struct cradle_request *end) {
    _Static_assert(CRADLE_STORE - CRADLE_LOAD == ACCESS_STORE - ACCESS_LOAD, "the same order");
    struct access_event *event = events_reserve((uint32_t)(end - first) * sizeof *event);
    struct event header = event_header(EVENT_ACCESS, thread->agent, 0, sizeof *event);
    struct cradle_request *request = first;
    uint32_t is_store = request->op - CRADLE_LOAD;
    do {
        header.site = request->site;
        *event++ = (struct access_event){header, request->local, request->size,
                                         (uint16_t)(ACCESS_LOAD + is_store),
                                         (uint16_t)request->remote_low};
        is_store = (++request)->op - CRADLE_LOAD;
    } while ((is_store >> 1 | (request >= end)) == 0);
    thread->activity += (uint32_t)(request - first);
    events_commit((uint32_t)(request - first), sizeof *event);
    return request;
}

static void log_other_access(struct thread *thread, const struct cradle_request *request) {
    const struct copy_event copy = {
        .from = request->remote_low,
        .to = request->local,
        .size = request->size,
        .from_node = (uint16_t)thread->core->node,
        .to_node = (uint16_t)thread->core->node,
    };
    thread->activity++;
    if (request->op == CRADLE_COPY)
        SEND(EVENT_COPY, thread->agent, request->site, &copy);
    else
        events_mark(request->op == CRADLE_ENTER ? EVENT_ENTER : EVENT_LEAVE, thread->agent,
                    request->site);
}

/* Processes one request or more, and returns the next. */
static PER_TRANSFER struct cradle_request *process_some(struct thread *thread,
                                                        struct cradle_request *first,
                                                        const struct cradle_request *end) {
    if (!announces_access(first)) {
        struct cradle_request *rest = noc_issue_burst(thread, first, end);
        if (likely(rest != first))
            return rest;
        noc_issue(thread, first);
    } else if (first->op == CRADLE_LOAD || first->op == CRADLE_STORE) {
        return log_loads_and_stores(thread, first, end);
    } else {
        log_other_access(thread, first);
    }
    return first + 1;
}

OWN_PAGE static void process_up_to(struct thread *thread, struct cradle_request *end) {
    if (unlikely(end < thread->ring || end > thread->ring + RING_REQUESTS))
        fault_fatal(thread, FAULT_BAD_ACCESS, DETAIL(CRADLE_PORT_BASE, ACCESS_STORE));
    for (struct cradle_request *request = thread->next_request; request < end;)
        request = process_some(thread, request, end);
    thread->next_request = end;
}

PER_TRANSFER void ring_process(struct thread *thread, bool hold_back_access) {
    struct cradle_request *end = (struct cradle_request *)thread->port->head;
    if (end == thread->next_request)
        return;
    if (hold_back_access && announces_access(end - 1))
        end--;
    process_up_to(thread, end);
}

PER_TRANSFER void ring_rewind(struct thread *thread) {
    ring_process(thread, false);
    thread->next_request = thread->ring;
    thread->port->head = (uint32_t)thread->ring;
}

bool ring_shows_polling(const struct thread *thread) {
    const struct cradle_request *last = thread->next_request - 1;
    if (thread->next_request < thread->ring + POLLING_LOADS)
        return false;
    for (const struct cradle_request *request = last; request > last - POLLING_LOADS; request--) {
        if (request->op != CRADLE_LOAD || request->local != last->local)
            return false;
    }
    return true;
}
