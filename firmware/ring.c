#include "firmware/ring.h"

#include "firmware/events.h"
#include "firmware/fault.h"

enum { POLLING_LOADS = 64 };

static bool announces_access(const struct cradle_request *request) {
    return op_kind(request->op) >= CRADLE_LOAD;
}

/* The loops that take up requests look one past the last. */
void ring_init(struct hart *hart) {
    uint32_t length = launch->flags & LAUNCH_PRECISE ? 1 : RING_REQUESTS;
    hart->ring = heap_take((RING_REQUESTS + 1) * sizeof *hart->ring, sizeof(uint32_t));
    hart->next_request = hart->ring;
    hart->port->head = (uint32_t)hart->ring;
    hart->port->limit = (uint32_t)(hart->ring + length);
}

/* Loads and stores come by the million, so this loop has a single branch. Returns what follows. */
static PER_TRANSFER struct cradle_request *log_loads_and_stores(struct hart *hart,
                                                                struct cradle_request *first,
                                                                const struct cradle_request *end) {
    _Static_assert(CRADLE_STORE - CRADLE_LOAD == ACCESS_STORE - ACCESS_LOAD, "the same order");
    struct access_event *event = events_reserve((uint32_t)(end - first) * sizeof *event);
    struct event header = event_header(EVENT_ACCESS, hart->agent, 0, sizeof *event);
    struct cradle_request *request = first;
    uint32_t is_store = request->op - CRADLE_LOAD;
    do {
        header.site = request->site;
        *event++ = (struct access_event){header, request->local, request->size,
                                         (uint16_t)(ACCESS_LOAD + is_store),
                                         (uint16_t)request->remote_low};
        is_store = (++request)->op - CRADLE_LOAD;
    } while ((is_store >> 1 | (request >= end)) == 0);
    hart->doings += (uint32_t)(request - first);
    events_commit((uint32_t)(request - first), sizeof *event);
    return request;
}

static void log_other_access(struct hart *hart, const struct cradle_request *request) {
    const struct copy_event copy = {
        .from = request->remote_low,
        .to = request->local,
        .size = request->size,
        .from_node = (uint16_t)hart->core->node,
        .to_node = (uint16_t)hart->core->node,
    };
    hart->doings++;
    if (request->op == CRADLE_COPY)
        SEND(EVENT_COPY, hart->agent, request->site, &copy);
    else
        events_mark(request->op == CRADLE_ENTER ? EVENT_ENTER : EVENT_LEAVE, hart->agent,
                    request->site);
}

/* Takes up one request or more, and returns the next. */
static PER_TRANSFER struct cradle_request *
take_up_some(struct hart *hart, struct cradle_request *first, const struct cradle_request *end) {
    if (!announces_access(first)) {
        struct cradle_request *rest = noc_issue_burst(hart, first, end);
        if (likely(rest != first))
            return rest;
        noc_issue(hart, first);
    } else if (first->op == CRADLE_LOAD || first->op == CRADLE_STORE) {
        return log_loads_and_stores(hart, first, end);
    } else {
        log_other_access(hart, first);
    }
    return first + 1;
}

OWN_PAGE static void take_up_to(struct hart *hart, struct cradle_request *end) {
    if (unlikely(end < hart->ring || end > hart->ring + RING_REQUESTS))
        fault_fatal(hart, FAULT_BAD_ACCESS, DETAIL(CRADLE_PORT_BASE, ACCESS_STORE));
    for (struct cradle_request *request = hart->next_request; request < end;)
        request = take_up_some(hart, request, end);
    hart->next_request = end;
}

PER_TRANSFER void ring_take_up(struct hart *hart, bool hold_back_access) {
    struct cradle_request *end = (struct cradle_request *)hart->port->head;
    if (end == hart->next_request)
        return;
    if (hold_back_access && announces_access(end - 1))
        end--;
    take_up_to(hart, end);
}

PER_TRANSFER void ring_rewind(struct hart *hart) {
    ring_take_up(hart, false);
    hart->next_request = hart->ring;
    hart->port->head = (uint32_t)hart->ring;
}

bool ring_shows_polling(const struct hart *hart) {
    const struct cradle_request *last = hart->next_request - 1;
    if (hart->next_request < hart->ring + POLLING_LOADS)
        return false;
    for (const struct cradle_request *request = last; request > last - POLLING_LOADS; request--) {
        if (request->op != CRADLE_LOAD || request->local != last->local)
            return false;
    }
    return true;
}
