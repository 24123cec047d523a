/* Hands out ranges of addresses, first fit. The work grows with the holes, not with the ranges. */
#pragma once

#include <stdint.h>

#include "host/base/list.h"

struct heap_range {
    uint64_t start;
    uint64_t end;
};

/* What is free, in order. No two ranges touch. */
struct heap LIST_OF(struct heap_range);

/* Also how a heap gets its addresses in the first place. */
void heap_release(struct heap *heap, struct heap_range range);

/* Fails unless all of it is free. */
bool heap_take_range(struct heap *heap, struct heap_range range);

/* The lowest that fits, or the highest. */
bool heap_take(struct heap *heap, uint64_t size, bool from_top, uint64_t *start);

uint64_t heap_largest_free(const struct heap *heap);
