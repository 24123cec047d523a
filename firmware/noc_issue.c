/* From a posted request to a queued transfer: one at a time, and with every check. */
#include "firmware/bounds.h"
#include "firmware/events.h"
#include "firmware/fault.h"
#include "firmware/multicast.h"
#include "firmware/noc_check.h"
#include "firmware/noc_counts.h"
#include "firmware/noc_registers.h"
#include "firmware/noc_state.h"

void noc_init(struct thread *thread) {
    uint32_t bytes = QUEUE_TRANSFERS * sizeof(struct transfer);
    thread->noc.reads.transfers = heap_alloc(bytes, sizeof(uint32_t));
    thread->noc.writes.transfers = heap_alloc(bytes, sizeof(uint32_t));
    thread->noc.follows_responses =
        thread->risc->dynamic_noc || thread->risc->image->sets_noc_counters;
    for (uint32_t noc = 0; noc < CRADLE_NOCS; noc++) {
        struct noc_side *side = &thread->noc.sides[noc];
        side->foreign = side->irregular = side->uncounted =
            !thread->risc->dynamic_noc && noc != thread->risc->noc;
        for (uint32_t buffer = 0; buffer < CRADLE_COMMAND_BUFFERS; buffer++)
            side->buffers[buffer].trid = thread->risc->trids[noc][buffer];
    }
}

bool noc_is_siblings(const struct thread *thread, uint32_t noc) {
    bool owned = false;
    for (uint32_t i = 0; thread->noc.sides[noc].foreign && i < thread->core->thread_count; i++)
        owned |= thread->core->threads[i]->risc->noc == noc;
    return owned;
}

struct thread *noc_dynamic_sibling(const struct thread *thread) {
    for (uint32_t i = 0; thread->risc->dynamic_noc && i < thread->core->thread_count; i++) {
        struct thread *other = thread->core->threads[i];
        if (other != thread && other->risc->noc < CRADLE_NOCS)
            return other;
    }
    return NULL;
}

static void log_issue(const struct thread *thread, const struct cradle_request *request,
                      uint32_t trid, uint32_t node, uint32_t siblings) {
    const struct issue_event issue = {
        .serial = thread->noc.issued,
        .op = request->op & ~CRADLE_UNCOUNTED,
        .local = request->local,
        .remote = request->remote_low - launch->nodes[node].origin,
        .size = request->size,
        .node = (uint8_t)node,
        .trid = (uint8_t)trid,
        .siblings = (uint16_t)siblings,
    };
    SEND(EVENT_ISSUE, thread->agent, request->site, &issue);
}

/* The guest has other memory after a tensor's part of a bank, so a waived overrun is cut short. */
static uint32_t far_pointer(const struct cradle_request *request, uint32_t node, uint32_t *size) {
    if (node_is_core(node))
        return (uint32_t)launch->nodes[node].l1.memory + request->remote_low;
    const struct window *window = &far_windows[op_direction(request->op)][node];
    uint32_t offset = request->remote_low - window->start;
    if (!op_carries_value(request->op) && *size > window->length - offset)
        *size = window->length - offset;
    return window->memory + offset;
}

/* `node` is NODE_NONE for a multicast. */
static void enqueue(struct thread *thread, const struct cradle_request *request, uint32_t trid,
                    uint32_t node) {
    uint32_t op = request->op & ~CRADLE_UNCOUNTED;
    bool is_read = op_direction(op) == INWARDS;
    struct queue *queue = queue_of(&thread->noc, op_direction(op));
    if (queue->count == QUEUE_TRANSFERS)
        noc_make_room(thread, queue);

    uint32_t near = request->local + (op_carries_value(op) ? 0 : (uint32_t)thread->core->l1);
    uint32_t size = request->size;
    uint32_t far = node == NODE_NONE ? request->remote_low : far_pointer(request, node, &size);
    queue->transfers[queue->count++] = (struct transfer){
        .op = op,
        .traits =
            traits_of(1U << op_noc(op), 1U << op_class(op), 1U << trid) | node << TRAIT_NODE_SHIFT,
        .serial = thread->noc.issued++,
        .tile = request->remote_high,
        .size = size,
        .from = is_read ? far : near,
        .to = is_read ? near : far,
    };
    queue->traits |= queue->transfers[queue->count - 1].traits;
    thread->noc.writes_to[node] += !is_read;
    /* No counter follows a posted increment, so nothing can wait for it. */
    if (op_kind(op) != CRADLE_INCREMENT || !(op & CRADLE_POSTED))
        noc_note_open(thread, request, trid, 1);
}

static void issue_unicast(struct thread *thread, const struct cradle_request *request,
                          uint32_t trid) {
    noc_counts_add(thread, request, 1, 1);
    uint32_t node = check_route(thread, request);
    if (node == NODE_NONE || !check_near_end(thread, request) ||
        !check_far_end(thread, request, node))
        return;
    if (logging())
        log_issue(thread, request, trid, node, 0);
    enqueue(thread, request, trid, node);
}

RARE static void issue_multicast(struct thread *thread, const struct cradle_request *request,
                                 uint32_t trid) {
    struct receivers receivers = {0};
    bool reaches_any = multicast_check(thread, request, &receivers);
    noc_counts_add(thread, request, 1, receivers.count);
    if (!reaches_any || !check_near_end(thread, request))
        return;
    for (uint32_t i = 0; i < receivers.count; i++) {
        if (!check_far_end(thread, request, receivers.nodes[i]))
            return;
    }
    for (uint32_t i = 0; logging() && i < receivers.count; i++)
        log_issue(thread, request, trid, receivers.nodes[i], receivers.count - 1 - i);
    enqueue(thread, request, trid, NODE_NONE);
}

/* Completes the request in place; the ring has no more use for it. */
static void issue(struct thread *thread, struct cradle_request *request,
                  struct command_buffer *buffer) {
    if (op_kind(request->op) == CRADLE_INCREMENT && launch->increments_always_acknowledged)
        request->op &= ~(uint32_t)CRADLE_POSTED;
    if (request->op & STATE_FIELDS && !state_complete(thread, buffer, request))
        return;
    state_overwrite(buffer, request);
    check_chain(thread, request);
    if (!check_size(thread, request))
        return;
    if (request->op & CRADLE_MULTICAST)
        issue_multicast(thread, request, buffer->trid);
    else
        issue_unicast(thread, request, buffer->trid);
}

RARE static void check_side(struct thread *thread, const struct cradle_request *request) {
    if (noc_is_siblings(thread, op_noc(request->op)))
        fault_in(thread, request, FAULT_SIBLINGS_NOC, NO_DETAIL);
    if (op_kind(request->op) < CRADLE_SET_STATE)
        noc_registers_check_presets(thread, request);
}

OWN_PAGE void noc_issue(struct thread *thread, struct cradle_request *request) {
    if (op_noc(request->op) >= CRADLE_NOCS) {
        fault_in(thread, request, FAULT_NO_SUCH_NOC, NO_DETAIL);
        return;
    }
    if (unlikely(thread->noc.sides[op_noc(request->op)].irregular))
        check_side(thread, request);
    if (op_kind(request->op) >= CRADLE_SET_STATE)
        state_set(thread, buffer_of(&thread->noc, request->op), request);
    else
        issue(thread, request, buffer_of(&thread->noc, request->op));
}
