/* Which bytes of a node a transfer may touch, for the firmware and the plugin. */
#pragma once

#include <stddef.h>

#include "abi/launch.h"

/* The one in which the address lies, or NULL. */
static inline const struct span *span_find(const struct span *spans, uint32_t count,
                                           uint32_t address) {
    uint32_t low = 0;
    uint32_t high = count;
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

static inline uint32_t lowest_allowed(const struct launch *table, uint32_t node, bool written) {
    return written && node_is_core(node) ? table->l1_writable_base : 0;
}

/* The bits in which the addresses at the two ends must agree: they need not be aligned. */
static inline uint32_t congruent_bits(const struct launch *table, uint32_t far_node, bool reads) {
    return (reads ? table->nodes[far_node].read_alignment : table->write_alignment) - 1;
}

/* Beyond the end of an undeclared span, a transfer would start in one with other bounds. */
static inline struct window span_window(const struct span *span, uint32_t lowest) {
    uint32_t start = span->start > lowest ? span->start : lowest;
    uint32_t limit = span->declared ? span->limit : span->start + span->length;
    return (struct window){start, limit - start, (uint32_t)span->memory + (start - span->start)};
}
