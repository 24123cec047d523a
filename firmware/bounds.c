#include "firmware/bounds.h"

#include "firmware/areas.h"
#include "firmware/fault.h"

struct window far_windows[DIRECTIONS][NODE_NONE + 1];

const struct span *bounds_find(uint32_t node, uint32_t address) {
    const struct span *spans = launch->nodes[node].spans;
    uint32_t low = 0;
    uint32_t high = launch->nodes[node].span_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (address < spans[middle].start)
            high = middle;
        else if (address - spans[middle].start >= spans[middle].length)
            low = middle + 1;
        else
            return &spans[middle];
    }
    return NULL;
}

static uint32_t lowest_allowed(struct transfer_end end) {
    return end.written && node_is_core(end.node) ? launch->l1_writable_base : 0;
}

/* Beyond the end of an undeclared span, a transfer would start in one with other bounds. */
static struct window window_around(const struct cradle_request *request, struct transfer_end end,
                                   const struct span *span) {
    uint32_t start = span->start > lowest_allowed(end) ? span->start : lowest_allowed(end);
    uint32_t limit = span->declared ? span->limit : span->start + span->length;
    return (struct window){start, limit - start, (uint32_t)span->memory + (start - span->start),
                           congruent_bits(op_direction(request->op), end.node)};
}

/* Of DRAM, only what its tensors hold exists. */
RARE static bool report(struct thread *thread, const struct cradle_request *request,
                        struct transfer_end end, const struct span *span) {
    uint32_t offset = end.address - launch->nodes[end.node].origin;
    uint32_t bytes = launch->nodes[end.node].l1.bytes;
    bool exists =
        node_is_core(end.node) ? offset < bytes && end.size <= bytes - offset : span != NULL;
    enum fault fault = FAULT_OUT_OF_BOUNDS;
    if (end.address < lowest_allowed(end))
        fault = FAULT_RESERVED_ADDRESS;
    else if (node_is_core(end.node) && !exists && !(span && span->declared))
        fault = FAULT_NO_SUCH_ADDRESS;
    if (fault == FAULT_NO_SUCH_ADDRESS && is_noc_register(end.address))
        fault_in(thread, request, FAULT_RAW_REGISTER, DETAIL(end.address));
    else
        fault_in(thread, request, fault, DETAIL(end.node, offset));
    return exists;
}

bool bounds_check(struct thread *thread, const struct cradle_request *request,
                  struct transfer_end end, struct window *window) {
    if ((end.size | window_margin(*window, end.address, end.size)) >> 31 == 0)
        return true;
    const struct span *span = bounds_find(end.node, end.address);
    if (!area_reach(span ? span->area : area_of_l1(end.node)) && span) {
        fault_in(thread, request, FAULT_TENSOR_NOT_HELD, DETAIL(area_tensor_number(span->area)));
        return false;
    }
    bool fits = span && end.size <= span->limit - end.address && end.address >= lowest_allowed(end);
    if (fits || (span && !node_is_core(end.node)))
        *window = window_around(request, end, span);
    return fits || report(thread, request, end, span);
}
