/* From a posted request to a queued transfer. */
#include "firmware/events.h"
#include "firmware/multicast.h"
#include "firmware/noc_check.h"
#include "firmware/noc_state.h"

const struct span *recent_spans[NODE_COUNT] = {[0 ... NODE_COUNT - 1] = &NO_SPAN};

void noc_init(struct hart *hart) {
    uint32_t bytes = QUEUE_TRANSFERS * sizeof(struct transfer);
    hart->noc.reads.transfers = heap_take(bytes, sizeof(uint32_t));
    hart->noc.writes.transfers = heap_take(bytes, sizeof(uint32_t));
    hart->noc.recent_span = &NO_SPAN;
}

static PER_TRANSFER uint32_t pointer_into(uint32_t node, uint32_t address) {
    return (uint32_t)launch->nodes[node].memory + (address - launch->nodes[node].origin);
}

static PER_TRANSFER void log_issue(const struct hart *hart, const struct cradle_request *request,
                                   uint32_t trid, uint32_t node, uint32_t siblings) {
    const struct issue_event issue = {
        .serial = hart->noc.issued,
        .op = request->op,
        .local = request->local,
        .remote = request->remote_low - launch->nodes[node].origin,
        .size = request->size,
        .node = (uint8_t)node,
        .trid = (uint8_t)trid,
        .siblings = (uint16_t)siblings,
    };
    SEND(EVENT_ISSUE, hart->agent, request->site, &issue);
}

static PER_TRANSFER void note_open(struct noc_side *side, const struct cradle_request *request,
                                   uint32_t trid) {
    enum transfer_class group = op_class(request->op);
    side->open_trids[group] |= 1U << trid;
    side->open[group][trid].count++;
    side->open[group][trid].last_site = request->site;
}

/* `node` is NODE_NONE for a multicast. */
static PER_TRANSFER void enqueue(struct hart *hart, const struct cradle_request *request,
                                 uint32_t trid, uint32_t node) {
    bool is_read = op_kind(request->op) == CRADLE_READ;
    struct queue *queue = is_read ? &hart->noc.reads : &hart->noc.writes;
    if (unlikely(queue->count == QUEUE_TRANSFERS))
        noc_make_room(hart, queue);

    uint32_t near = request->local + (op_carries_value(request->op) ? 0 : (uint32_t)hart->core->l1);
    uint32_t far =
        node == NODE_NONE ? request->remote_low : pointer_into(node, request->remote_low);
    struct transfer *transfer = &queue->transfers[queue->count++];
    transfer->op = request->op;
    transfer->serial = hart->noc.issued++;
    transfer->tile = request->remote_high;
    transfer->size = request->size;
    transfer->from = is_read ? far : near;
    transfer->to = is_read ? near : far;
    transfer->node = (uint8_t)node;
    transfer->trid = (uint8_t)trid;
    if (!is_read && node != NODE_NONE)
        hart->noc.writes_to[node]++;
    note_open(&hart->noc.sides[op_noc(request->op)], request, trid);
}

static PER_TRANSFER void issue_unicast(struct hart *hart, const struct cradle_request *request,
                                       uint32_t trid) {
    uint32_t node = check_route(hart, request);
    if (node == NODE_NONE || !check_near_end(hart, request) || !check_far_end(hart, request, node))
        return;
    if (logging())
        log_issue(hart, request, trid, node, 0);
    enqueue(hart, request, trid, node);
}

static void issue_multicast(struct hart *hart, const struct cradle_request *request,
                            uint32_t trid) {
    struct receivers receivers;
    if (!multicast_check(hart, request, trid, &receivers) || !check_near_end(hart, request))
        return;
    for (uint32_t i = 0; i < receivers.count; i++) {
        if (!check_far_end(hart, request, receivers.nodes[i]))
            return;
    }
    for (uint32_t i = 0; logging() && i < receivers.count; i++)
        log_issue(hart, request, trid, receivers.nodes[i], receivers.count - 1 - i);
    enqueue(hart, request, trid, NODE_NONE);
}

static PER_TRANSFER struct command_buffer *buffer_of(struct hart *hart, uint32_t op) {
    struct noc_side *side = &hart->noc.sides[op_noc(op)];
    return &side->buffers[(op >> CRADLE_OP_BUFFER_SHIFT) % CRADLE_COMMAND_BUFFERS];
}

/* Completes the request in place; the ring has no more use for it. */
static PER_TRANSFER void issue(struct hart *hart, struct cradle_request *request, uint32_t op) {
    struct command_buffer *buffer = buffer_of(hart, op);
    if (op & STATE_FIELDS && !state_complete(hart, buffer, request))
        return;
    state_overwrite(buffer, request);
    check_chain(hart, &hart->noc.sides[op_noc(op)].chain, request);
    if (!check_size(hart, request))
        return;
    if (op & CRADLE_MULTICAST)
        issue_multicast(hart, request, buffer->trid);
    else
        issue_unicast(hart, request, buffer->trid);
}

PER_TRANSFER void noc_issue(struct hart *hart, struct cradle_request *request) {
    enum cradle_request_kind kind = op_kind(request->op);
    if (unlikely(op_noc(request->op) >= CRADLE_NOCS)) {
        fault_in(hart, request, FAULT_NO_SUCH_NOC, NO_DETAIL);
        return;
    }
    if (unlikely(kind >= CRADLE_SET_STATE)) {
        state_set(hart, buffer_of(hart, request->op), request);
        return;
    }
    if (unlikely(kind == CRADLE_INCREMENT) && launch->increments_always_acknowledged)
        request->op &= ~(uint32_t)CRADLE_POSTED;
    issue(hart, request, request->op);
}
