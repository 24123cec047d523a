/*
 * The checks on a complete request. Each reports what it finds; a false result means that the
 * request cannot be carried out even if the fault is waived.
 *
 * They run for every transfer, which is why they are here, to be inlined.
 */
#pragma once

#include "firmware/bounds.h"
#include "firmware/fault.h"

/* The span that each node's last transfer from afar started in. */
extern const struct span *recent_spans[NODE_COUNT];

/* Inline writes and increments carry a value instead of naming local memory. */
static inline bool op_carries_value(uint32_t op) {
    return op_kind(op) >= CRADLE_INLINE_WRITE;
}

static PER_TRANSFER uint32_t bytes_moved(const struct cradle_request *request) {
    return op_carries_value(request->op) ? sizeof(uint32_t) : request->size;
}

/* The node at the far end of a unicast, or NODE_NONE. */
static PER_TRANSFER uint32_t check_route(struct hart *hart, const struct cradle_request *request) {
    uint32_t high = request->remote_high;
    uint32_t node =
        launch->routes[op_noc(request->op)][high >> CRADLE_TILE_SHIFT & CRADLE_TILE_MASK];
    if (likely((high & ~(CRADLE_TILE_MASK << CRADLE_TILE_SHIFT)) == 0 && node != NODE_NONE))
        return node;
    if (node == NODE_NONE || (high >> CRADLE_START_TILE_SHIFT && !(high & CRADLE_PAST_TENSOR))) {
        fault_in(hart, request, FAULT_NO_SUCH_TILE, NO_DETAIL);
        return NODE_NONE;
    }
    uint32_t offset = request->remote_low - launch->nodes[node].origin;
    if (high & CRADLE_PAST_TENSOR)
        fault_in(hart, request, FAULT_PAST_TENSOR,
                 DETAIL(node, offset, high >> CRADLE_START_TILE_SHIFT & CRADLE_TILE_MASK));
    else
        fault_in(hart, request, FAULT_NO_SUCH_ADDRESS, DETAIL(node, offset));
    return high & CRADLE_PAST_TENSOR ? node : NODE_NONE;
}

static PER_TRANSFER bool check_size(struct hart *hart, const struct cradle_request *request) {
    uint32_t size = bytes_moved(request);
    if (likely(size - 1 < launch->packet_bytes))
        return true;
    if (size == 0)
        fault_in(hart, request, FAULT_EMPTY_TRANSFER, NO_DETAIL);
    else if (request->op & CRADLE_ONE_PACKET)
        fault_in(hart, request, FAULT_PACKET_TOO_LONG, NO_DETAIL);
    return size != 0;
}

static PER_TRANSFER bool check_end(struct hart *hart, const struct cradle_request *request,
                                   uint32_t node, uint32_t address, bool written,
                                   const struct span **recent) {
    uint32_t size = bytes_moved(request);
    if (written && unlikely(address < launch->l1_writable_base) && node_is_core(node))
        fault_in(hart, request, FAULT_RESERVED_ADDRESS, DETAIL(node, address));
    return likely(span_admits(*recent, address, size)) ||
           bounds_look_up(hart, request, node, address, size, recent);
}

static PER_TRANSFER bool check_near_end(struct hart *hart, const struct cradle_request *request) {
    return op_carries_value(request->op) ||
           check_end(hart, request, hart->core->node, request->local,
                     op_kind(request->op) == CRADLE_READ, &hart->noc.recent_span);
}

/* The two ends need not be aligned, only congruent. */
static PER_TRANSFER void check_alignment(struct hart *hart, const struct cradle_request *request,
                                         uint32_t node) {
    uint32_t modulus = op_kind(request->op) == CRADLE_READ ? launch->nodes[node].read_alignment
                       : op_carries_value(request->op)     ? sizeof(uint32_t)
                                                           : launch->write_alignment;
    uint32_t near = op_carries_value(request->op) ? 0 : request->local;
    if (unlikely((near ^ request->remote_low) & (modulus - 1)))
        fault_in(hart, request, FAULT_MISALIGNED, DETAIL(node, modulus));
}

static PER_TRANSFER bool check_far_end(struct hart *hart, const struct cradle_request *request,
                                       uint32_t node) {
    if (unlikely(op_carries_value(request->op) && !node_is_core(node)))
        fault_in(hart, request, FAULT_NOT_L1, DETAIL(node));
    if (!check_end(hart, request, node, request->remote_low, op_kind(request->op) != CRADLE_READ,
                   &recent_spans[node]))
        return false;
    check_alignment(hart, request, node);
    return true;
}

/* After a linked request, the NOC takes nothing but another to the same place. */
static PER_TRANSFER void check_chain(struct hart *hart, struct cradle_request *chain,
                                     const struct cradle_request *request) {
    if (likely(!((chain->op | request->op) & CRADLE_LINKED)))
        return;
    if (chain->op & CRADLE_LINKED &&
        (chain->remote_high != request->remote_high || op_vc(chain->op) != op_vc(request->op)))
        fault_in(hart, request, FAULT_CHAIN_BROKEN, DETAIL(chain->site));
    *chain = *request;
}
