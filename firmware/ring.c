#include "firmware/ring.h"

#include "firmware/events.h"
#include "firmware/fault.h"

static bool announces_access(const struct cradle_request *request) {
    return op_kind(request->op) >= CRADLE_LOAD;
}

void ring_init(struct hart *hart) {
    uint32_t length = launch->flags & LAUNCH_PRECISE ? 1 : RING_REQUESTS;
    hart->ring = heap_take(RING_REQUESTS * sizeof *hart->ring, sizeof(uint32_t));
    hart->next_request = hart->ring;
    hart->port->head = (uint32_t)hart->ring;
    hart->port->limit = (uint32_t)(hart->ring + length);
}

static PER_TRANSFER void log_access(struct hart *hart, const struct cradle_request *request) {
    enum cradle_request_kind kind = op_kind(request->op);
    hart->accesses++;
    if (likely(kind <= CRADLE_STORE)) {
        const struct access_event access = {
            .address = request->local,
            .size = request->size,
            .kind = kind == CRADLE_LOAD ? ACCESS_LOAD : ACCESS_STORE,
            .flags = (uint16_t)request->remote_low,
        };
        SEND(EVENT_ACCESS, hart->agent, request->site, &access);
    } else if (kind == CRADLE_COPY) {
        const struct copy_event copy = {
            .from = request->remote_low,
            .to = request->local,
            .size = request->size,
            .from_node = (uint16_t)hart->core->node,
            .to_node = (uint16_t)hart->core->node,
        };
        SEND(EVENT_COPY, hart->agent, request->site, &copy);
    } else {
        events_mark(kind == CRADLE_ENTER ? EVENT_ENTER : EVENT_LEAVE, hart->agent, request->site);
    }
}

OWN_PAGE static void take_up_to(struct hart *hart, struct cradle_request *end) {
    if (unlikely(end < hart->ring || end > hart->ring + RING_REQUESTS))
        fault_fatal(hart, FAULT_BAD_ACCESS, DETAIL(CRADLE_PORT_BASE, ACCESS_STORE));
    for (struct cradle_request *request = hart->next_request; request < end;) {
        if (announces_access(request)) {
            log_access(hart, request++);
            continue;
        }
        struct cradle_request *rest = noc_issue_burst(hart, request, end);
        if (rest == request)
            noc_issue(hart, rest++);
        request = rest;
    }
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
