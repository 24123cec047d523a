#include "firmware/noc_check.h"

#include "firmware/bounds.h"
#include "firmware/fault.h"

static uint32_t bytes_moved(const struct cradle_request *request) {
    return op_carries_value(request->op) ? sizeof(uint32_t) : request->size;
}

/* Of two banks behind one tile, the one that starts closest below the address. */
static uint32_t bank_holding(uint32_t node, uint32_t address) {
    if (node == NODE_NONE)
        return node;
    uint32_t twin = launch->nodes[node].twin;
    return address - launch->nodes[twin].origin < address - launch->nodes[node].origin ? twin
                                                                                       : node;
}

uint32_t check_route(struct thread *thread, const struct cradle_request *request) {
    uint32_t high = request->remote_high;
    uint32_t node = bank_holding(route(op_noc(request->op), high), request->remote_low);
    if ((high & ~TILE_BITS) == 0 && node != NODE_NONE)
        return node;
    if (node == NODE_NONE || (high >> CRADLE_START_TILE_SHIFT && !(high & CRADLE_PAST_TENSOR))) {
        fault_in(thread, request, FAULT_NO_SUCH_TILE, NO_DETAIL);
        return NODE_NONE;
    }
    uint32_t offset = request->remote_low - launch->nodes[node].origin;
    if (high & CRADLE_PAST_TENSOR)
        fault_in(thread, request, FAULT_PAST_TENSOR,
                 DETAIL(node, offset, high >> CRADLE_START_TILE_SHIFT & CRADLE_TILE_MASK));
    else
        fault_in(thread, request, FAULT_NO_SUCH_ADDRESS, DETAIL(node, offset));
    return high & CRADLE_PAST_TENSOR ? node : NODE_NONE;
}

bool check_size(struct thread *thread, const struct cradle_request *request) {
    uint32_t size = bytes_moved(request);
    if (size - 1 < launch->packet_bytes)
        return true;
    if (size == 0)
        fault_in(thread, request, FAULT_EMPTY_TRANSFER, NO_DETAIL);
    else if (request->op & CRADLE_ONE_PACKET)
        fault_in(thread, request, FAULT_PACKET_TOO_LONG, NO_DETAIL);
    return size != 0;
}

bool check_near_end(struct thread *thread, const struct cradle_request *request) {
    enum direction direction = op_direction(request->op);
    const struct transfer_end end = {thread->core->node, request->local, request->size,
                                     direction == INWARDS};
    return op_carries_value(request->op) ||
           bounds_check(thread, request, end, &thread->noc.near_windows[direction]);
}

static void check_alignment(struct thread *thread, const struct cradle_request *request,
                            uint32_t node) {
    bool is_word = op_carries_value(request->op);
    uint32_t bits = is_word ? sizeof(uint32_t) - 1
                            : congruent_bits(launch, node, op_direction(request->op) == INWARDS);
    if (((is_word ? 0 : request->local) ^ request->remote_low) & bits)
        fault_in(thread, request, FAULT_MISALIGNED, DETAIL(node, bits + 1));
}

bool check_far_end(struct thread *thread, const struct cradle_request *request, uint32_t node) {
    enum direction direction = op_direction(request->op);
    const struct transfer_end end = {node, request->remote_low, bytes_moved(request),
                                     direction == OUTWARDS};
    if (op_carries_value(request->op) && !node_is_core(node))
        fault_in(thread, request, FAULT_NOT_L1, DETAIL(node));
    else if (op_kind(request->op) == CRADLE_INLINE_WRITE && launch->inline_writes_hang)
        fault_in(thread, request, FAULT_INLINE_TO_L1, DETAIL(node, end.address));
    if (!bounds_check(thread, request, end, &far_windows[direction][node]))
        return false;
    check_alignment(thread, request, node);
    return true;
}

/* After a linked request, the NOC takes nothing but another to the same place. */
void check_chain(struct thread *thread, const struct cradle_request *request) {
    struct cradle_request *chain = &thread->noc.sides[op_noc(request->op)].chain;
    if (!((chain->op | request->op) & CRADLE_LINKED))
        return;
    if (chain->op & CRADLE_LINKED &&
        (chain->remote_high != request->remote_high || op_vc(chain->op) != op_vc(request->op)))
        fault_in(thread, request, FAULT_CHAIN_BROKEN, DETAIL(chain->site));
    *chain = *request;
}
