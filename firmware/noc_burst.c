/*
 * The quick way to issue: a burst of unicast reads or writes of one `op` and one size, whose ends
 * lie in windows that earlier transfers have opened. Nearly every transfer is such a one.
 *
 * Under QEMU a branch costs as much as twenty other instructions, so the loop has only one: it
 * joins every test with `|`. It reports nothing: a request that fails one goes to noc_issue().
 */
#include "firmware/bounds.h"
#include "firmware/events.h"
#include "firmware/noc_check.h"
#include "firmware/noc_counts.h"
#include "firmware/noc_state.h"

/* What a burst's `op` may have in it, beside a command buffer and a virtual channel. */
enum {
    BURST_FIELDS = CRADLE_STATE_TILE | CRADLE_STATE_SIZE,
    BURST_BITS = CRADLE_WRITE | CRADLE_ONE_PACKET | CRADLE_POSTED | CRADLE_THROTTLED |
                 BURST_FIELDS | (CRADLE_COMMAND_BUFFERS - 1) << CRADLE_OP_BUFFER_SHIFT |
                 (CRADLE_NOCS - 1) << CRADLE_OP_NOC_SHIFT,
};

/* What its requests have in common, with the command buffer's state filled in. */
struct burst {
    uint32_t op;
    uint32_t traits;
    uint32_t size;
    uint32_t tile_mask; /* a request's tile is (remote_high & tile_mask) | held_tile */
    uint32_t held_tile;
};

/* All ones, or none. */
static PER_TRANSFER uint32_t mask_unless(uint32_t flag) {
    return (uint32_t)(flag != 0) - 1;
}

static PER_TRANSFER struct burst burst_from(const struct cradle_request *first,
                                            const struct command_buffer *buffer) {
    uint32_t op = first->op;
    uint32_t size_mask = mask_unless(op & CRADLE_STATE_SIZE);
    uint32_t tile_mask = mask_unless(op & CRADLE_STATE_TILE);
    return (struct burst){
        .op = state_channel(buffer, op) & ~CRADLE_UNCOUNTED,
        .traits = traits_of(1U << op_noc(op), 1U << op_class(op), 1U << buffer->trid),
        .size = (first->size & size_mask) | (buffer->held.size & ~size_mask),
        .tile_mask = tile_mask,
        .held_tile = buffer->held.tile & ~tile_mask,
    };
}

/* Queues up to `most`, and returns how many. It fills one transfer more than it keeps. */
static PER_TRANSFER uint32_t queue_burst(struct noc_interface *noc, enum direction direction,
                                         struct burst burst, const struct cradle_request *request,
                                         uint32_t most) {
    const struct cradle_request first = *request;
    const struct window near = noc->near_windows[direction];
    struct queue *queue = queue_of(noc, direction);
    struct transfer *transfer = &queue->transfers[queue->count];
    uint32_t serial = noc->issued;
    uint32_t last = serial + most - 1;
    uint32_t irregular;
    do {
        uint32_t tile = (request->remote_high & burst.tile_mask) | burst.held_tile;
        uint32_t local = request->local, remote = request->remote_low;
        uint32_t node = route(op_noc(burst.op), tile);
        const struct window far = far_windows[direction][node];
        uint32_t margins = (last - serial) | window_margin(near, local, burst.size) |
                           window_margin(far, remote, burst.size);
        irregular = margins >> 31 | (request->op ^ first.op) | (request->size ^ first.size) |
                    (tile & ~TILE_BITS) | ((local ^ remote) & far.congruent);

        uint32_t here = near.memory + (local - near.start);
        uint32_t there = far.memory + (remote - far.start);
        *transfer++ = (struct transfer){
            .op = burst.op,
            .traits = burst.traits | node << TRAIT_NODE_SHIFT,
            .serial = serial++,
            .tile = tile,
            .size = burst.size,
            .from = direction == INWARDS ? there : here,
            .to = direction == INWARDS ? here : there,
        };
        if (direction == OUTWARDS)
            noc->writes_to[node] += !irregular;
        request++;
    } while (!irregular);

    uint32_t count = serial - 1 - noc->issued;
    queue->count += count;
    queue->traits |= burst.traits;
    noc->issued += count;
    return count;
}

/* For the last `count` transfers of the queue, which `request` and those after it asked for. */
static PER_TRANSFER void log_burst(struct thread *thread, const struct cradle_request *request,
                                   uint32_t count, uint32_t trid) {
    const struct queue *queue = queue_of(&thread->noc, op_direction(request->op));
    const struct transfer *end = &queue->transfers[queue->count], *transfer = end - count;
    struct issue_event *event = events_reserve(count * sizeof *event);
    do {
        uint32_t node = transfer_node(transfer);
        *event++ = (struct issue_event){
            .event = event_header(EVENT_ISSUE, thread->agent, request->site, sizeof *event),
            .serial = transfer->serial,
            .op = transfer->op,
            .local = request->local,
            .remote = request->remote_low - launch->nodes[node].origin,
            .size = transfer->size,
            .node = (uint8_t)node,
            .trid = (uint8_t)trid,
        };
        request++;
    } while (++transfer < end);
    events_commit(count, sizeof *event);
}

static PER_TRANSFER uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

PER_TRANSFER struct cradle_request *noc_issue_burst(struct thread *thread,
                                                    struct cradle_request *first,
                                                    const struct cradle_request *end) {
    struct noc_interface *noc = &thread->noc;
    uint32_t op = first->op;
    if (unlikely((op & ~BURST_BITS) << (32 - CRADLE_OP_VC_SHIFT)))
        return first;
    struct command_buffer *buffer = buffer_of(noc, op);
    const struct burst burst = burst_from(first, buffer);
    uint32_t largest = launch->packet_bytes | (mask_unless(op & CRADLE_ONE_PACKET) & INT32_MAX);
    const struct noc_side *side = &noc->sides[op_noc(op)];
    if (unlikely((side->chain.op & CRADLE_LINKED) | side->foreign | (burst.size - 1 >= largest)))
        return first;
    if (op & BURST_FIELDS && !state_is_intact(buffer, op))
        return first;

    uint32_t room = QUEUE_TRANSFERS - queue_of(noc, op_direction(op))->count;
    uint32_t most = smaller((uint32_t)(end - first), room);
    uint32_t count = op_direction(op) == INWARDS ? queue_burst(noc, INWARDS, burst, first, most)
                                                 : queue_burst(noc, OUTWARDS, burst, first, most);
    if (unlikely(count == 0))
        return first;

    if (logging())
        log_burst(thread, first, count, buffer->trid);
    struct cradle_request *last = &first[count - 1];
    last->remote_high = (last->remote_high & burst.tile_mask) | burst.held_tile;
    last->size = burst.size;
    state_overwrite(buffer, last);
    noc_counts_add(thread, last, count, 1);
    noc_note_open(thread, last, buffer->trid, count);
    return last + 1;
}
