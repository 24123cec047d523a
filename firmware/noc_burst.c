/*
 * The quick way to issue: a burst of unicast reads or writes that all have the same `op`, and whose
 * ends lie in windows that earlier transfers have opened. Nearly every transfer is such a one.
 *
 * Under QEMU a branch costs as much as twenty other instructions, so the loop has only one: it
 * gathers every doubt with `|`. It judges nothing. Whatever raises a doubt goes to noc_issue().
 */
#include "firmware/bounds.h"
#include "firmware/noc_check.h"
#include "firmware/noc_state.h"

/* What a burst's `op` may have in it, beside a command buffer and a virtual channel. */
enum {
    BURST_FIELDS = CRADLE_STATE_TILE | CRADLE_STATE_SIZE,
    BURST_BITS = CRADLE_WRITE | CRADLE_ONE_PACKET | CRADLE_POSTED | BURST_FIELDS |
                 (CRADLE_COMMAND_BUFFERS - 1) << CRADLE_OP_BUFFER_SHIFT |
                 (CRADLE_NOCS - 1) << CRADLE_OP_NOC_SHIFT,
};

/* A field is (the request's & mask) | fixed, whether it comes from there or from the state. */
struct field {
    uint32_t mask;
    uint32_t fixed;
};

struct burst {
    uint32_t posted_op;
    uint32_t op; /* with the state's virtual channel */
    uint32_t traits;
    uint32_t largest;
    struct field tile;
    struct field size;
};

static PER_TRANSFER struct field field_from(uint32_t in_state, uint32_t held) {
    uint32_t mask = (in_state != 0) - 1U;
    return (struct field){mask, held & ~mask};
}

static PER_TRANSFER uint32_t field_value(struct field field, uint32_t posted) {
    return (posted & field.mask) | field.fixed;
}

static PER_TRANSFER struct burst burst_for(uint32_t op, const struct command_buffer *buffer) {
    return (struct burst){
        .posted_op = op,
        .op = state_channel(buffer, op),
        .traits = traits_of(1U << op_noc(op), 1U << op_class(op), 1U << buffer->trid),
        .largest = launch->packet_bytes | (((op & CRADLE_ONE_PACKET) != 0) - 1U),
        .tile = field_from(op & CRADLE_STATE_TILE, buffer->held.tile),
        .size = field_from(op & CRADLE_STATE_SIZE, buffer->held.size),
    };
}

/* Queues up to `most`, and returns how many. It fills one transfer more than it keeps. */
static PER_TRANSFER uint32_t queue_burst(struct noc_interface *noc, enum direction direction,
                                         struct burst burst, const struct cradle_request *request,
                                         uint32_t most) {
    const struct window near = noc->near_windows[direction];
    struct queue *queue = queue_of(noc, direction);
    struct transfer *transfer = &queue->transfers[queue->count];
    uint32_t serial = noc->issued;
    uint32_t last = serial + most;
    uint32_t doubts;
    do {
        uint32_t tile = field_value(burst.tile, request->remote_high);
        uint32_t size = field_value(burst.size, request->size);
        uint32_t local = request->local, remote = request->remote_low;
        uint32_t node = route(op_noc(burst.op), tile);
        const struct window *far = &far_windows[direction][node];
        doubts = (serial == last) | (request->op ^ burst.posted_op) | (tile & ~TILE_BITS) |
                 (size > burst.largest) | window_misses(&near, local, size) |
                 window_misses(far, remote, size) | ((local ^ remote) & far->congruent);

        uint32_t here = near.memory + (local - near.start);
        uint32_t there = far->memory + (remote - far->start);
        *transfer++ = (struct transfer){burst.op,
                                        burst.traits | node << TRAIT_NODE_SHIFT,
                                        serial++,
                                        tile,
                                        size,
                                        direction == INWARDS ? there : here,
                                        direction == INWARDS ? here : there};
        if (direction == OUTWARDS)
            noc->writes_to[node] += !doubts;
        request++;
    } while (!doubts);

    uint32_t count = serial - 1 - noc->issued;
    queue->count += count;
    noc->issued += count;
    return count;
}

static PER_TRANSFER uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

PER_TRANSFER struct cradle_request *noc_issue_burst(struct hart *hart, struct cradle_request *first,
                                                    const struct cradle_request *end) {
    struct noc_interface *noc = &hart->noc;
    uint32_t op = first->op;
    if ((op & ~BURST_BITS) << (32 - CRADLE_OP_VC_SHIFT) | (launch->flags & LAUNCH_LOG))
        return first;
    struct command_buffer *buffer = buffer_of(noc, op);
    if (noc->sides[op_noc(op)].chain.op & CRADLE_LINKED ||
        (op & BURST_FIELDS && !state_is_intact(buffer, op & BURST_FIELDS)))
        return first;

    const struct burst burst = burst_for(op, buffer);
    uint32_t room = QUEUE_TRANSFERS - queue_of(noc, op_direction(op))->count;
    uint32_t most = smaller((uint32_t)(end - first), room);
    uint32_t count = op_direction(op) == INWARDS ? queue_burst(noc, INWARDS, burst, first, most)
                                                 : queue_burst(noc, OUTWARDS, burst, first, most);
    if (count == 0)
        return first;

    struct cradle_request *last = &first[count - 1];
    last->remote_high = field_value(burst.tile, last->remote_high);
    last->size = field_value(burst.size, last->size);
    state_overwrite(buffer, last);
    noc_note_open(hart, last, buffer->trid, count);
    return last + 1;
}
