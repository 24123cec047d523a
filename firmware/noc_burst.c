/*
 * The quick way to issue: a burst of unicast reads or writes of one `op` and one size, with nothing
 * wrong with them. Nearly every transfer is such a one.
 *
 * The plugin queues them. It reports nothing: a request that fails a test goes to noc_issue().
 */
#include "firmware/bounds.h"
#include "firmware/dma.h"
#include "firmware/events.h"
#include "firmware/noc_counts.h"
#include "firmware/noc_state.h"

/* What a burst's `op` may have in it, beside a command buffer and a virtual channel. */
enum {
    BURST_FIELDS = CRADLE_STATE_TILE | CRADLE_STATE_SIZE,
    BURST_BITS = CRADLE_WRITE | CRADLE_ONE_PACKET | CRADLE_POSTED | CRADLE_THROTTLED |
                 BURST_FIELDS | (CRADLE_COMMAND_BUFFERS - 1) << CRADLE_OP_BUFFER_SHIFT |
                 (CRADLE_NOCS - 1) << CRADLE_OP_NOC_SHIFT,
};

/* Both are worked out, since under QEMU a branch costs as much as twenty other instructions. */
static PER_TRANSFER uint32_t choose(uint32_t flag, uint32_t if_set, uint32_t if_clear) {
    uint32_t mask = (uint32_t)(flag == 0) - 1;
    return (if_set & mask) | (if_clear & ~mask);
}

static PER_TRANSFER struct burst burst_from(struct noc_interface *noc,
                                            const struct cradle_request *first,
                                            const struct cradle_request *end,
                                            const struct command_buffer *buffer) {
    uint32_t op = first->op;
    enum direction direction = op_direction(op);
    const struct queue *queue = queue_of(noc, direction);
    uint32_t posted = (uint32_t)(end - first), room = QUEUE_TRANSFERS - queue->count;
    return (struct burst){
        .requests = first,
        .most = posted < room ? posted : room,
        .op = state_channel(buffer, op) & ~CRADLE_UNCOUNTED,
        .size = choose(op & CRADLE_STATE_SIZE, buffer->held.size, first->size),
        .held_tile = buffer->held.tile,
        .traits = traits_of(1U << op_noc(op), 1U << op_class(op), 1U << buffer->trid),
        .serial = noc->issued,
        .near = &noc->near_windows[direction],
        .far = far_windows[direction],
        .writes_to = noc->writes_to,
        .transfers = &queue->transfers[queue->count],
    };
}

PER_TRANSFER struct cradle_request *noc_issue_burst(struct thread *thread,
                                                    struct cradle_request *first,
                                                    const struct cradle_request *end) {
    struct noc_interface *noc = &thread->noc;
    uint32_t op = first->op;
    if (unlikely((op & ~BURST_BITS) << (32 - CRADLE_OP_VC_SHIFT)))
        return first;
    struct command_buffer *buffer = buffer_of(noc, op);
    const struct burst burst = burst_from(noc, first, end, buffer);
    uint32_t largest = choose(op & CRADLE_ONE_PACKET, launch->packet_bytes, INT32_MAX);
    const struct noc_side *side = &noc->sides[op_noc(op)];
    if (unlikely((side->chain.op & CRADLE_LINKED) | side->irregular | (burst.size - 1 >= largest)))
        return first;
    if (op & BURST_FIELDS && !state_is_intact(buffer, op))
        return first;

    if (logging())
        events_reserve(burst.most * sizeof(struct issue_event));
    uint32_t count = dma_queue_burst(burst);
    if (unlikely(count == 0))
        return first;
    struct queue *queue = queue_of(noc, op_direction(op));
    queue->count += count;
    queue->traits |= burst.traits;
    noc->issued += count;
    if (logging())
        events_commit(count, sizeof(struct issue_event));

    struct cradle_request *last = &first[count - 1];
    last->remote_high = choose(op & CRADLE_STATE_TILE, burst.held_tile, last->remote_high);
    last->size = burst.size;
    state_overwrite(buffer, last);
    noc_counts_add(thread, last, count, 1);
    noc_note_open(thread, last, buffer->trid, count);
    return last + 1;
}
