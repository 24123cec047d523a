/*
 * A first-fit allocator of address ranges. Its cost grows with the number of free ranges.
 *
 * A zeroed heap is empty: give it addresses with heap_release(), and free it with list_clear().
 */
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
