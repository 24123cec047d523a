#include "firmware/bounds.h"

#include "firmware/fault.h"

const struct span NO_SPAN = {0};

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

__attribute__((noinline)) bool bounds_look_up(struct hart *hart,
                                              const struct cradle_request *request, uint32_t node,
                                              uint32_t address, uint32_t size,
                                              const struct span **recent) {
    const struct span *span = bounds_find(node, address);
    if (likely(span && span_admits(span, address, size))) {
        *recent = span;
        return true;
    }
    if (node_is_core(node) && is_noc_register(address)) {
        fault_in(hart, request, FAULT_RAW_REGISTER, DETAIL(address));
        return false;
    }
    /* Only as much of a DRAM bank exists as its tensors need. */
    uint32_t offset = address - launch->nodes[node].origin;
    uint32_t bytes = launch->nodes[node].bytes;
    bool exists = offset < bytes && size <= bytes - offset;
    bool past_l1 = node_is_core(node) && !exists && !(span && span->declared);
    fault_in(hart, request, past_l1 ? FAULT_NO_SUCH_ADDRESS : FAULT_OUT_OF_BOUNDS,
             DETAIL(node, offset));
    return exists;
}
