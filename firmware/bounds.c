#include "firmware/bounds.h"

#include "firmware/areas.h"
#include "firmware/fault.h"

struct window far_windows[DIRECTIONS][NODE_NONE + 1];

const struct span *bounds_find(uint32_t node, uint32_t address) {
    return span_find(launch->nodes[node].spans, launch->nodes[node].span_count, address);
}

/* Of DRAM, only what its tensors hold exists. */
RARE static bool report(struct thread *thread, const struct cradle_request *request,
                        struct transfer_end end, const struct span *span) {
    uint32_t offset = end.address - launch->nodes[end.node].origin;
    uint32_t bytes = launch->nodes[end.node].l1.bytes;
    bool exists =
        node_is_core(end.node) ? offset < bytes && end.size <= bytes - offset : span != NULL;
    enum fault fault = FAULT_OUT_OF_BOUNDS;
    if (end.address < lowest_allowed(launch, end.node, end.written))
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
    if (window_holds(window, end.address, end.size))
        return true;
    const struct span *span = bounds_find(end.node, end.address);
    if (!area_reach(span ? span->area : area_of_l1(end.node)) && span) {
        fault_in(thread, request, FAULT_TENSOR_NOT_HELD, DETAIL(area_tensor_number(span->area)));
        return false;
    }
    uint32_t lowest = lowest_allowed(launch, end.node, end.written);
    bool fits = span && end.size <= span->limit - end.address && end.address >= lowest;
    if (fits || (span && !node_is_core(end.node)))
        *window = span_window(span, lowest);
    return fits || report(thread, request, end, span);
}
