/* A node's regions, flattened into the bounds that the engine checks every transfer against. */
#pragma once

#include "host/launch/map.h"

/* A transfer that starts from `start` up to `end` may reach up to `limit`. */
struct span_bounds {
    uint32_t start;
    uint32_t end;
    uint32_t limit;
    const struct region *region; /* that allows it; NULL where nothing is declared */
};

struct span_bounds_list LIST_OF(struct span_bounds);

/*
 * A transfer may go as far as any region in which it starts. It may not start in a guard; it may
 * start where nothing is declared only below `free_to`, and end there too. `regions` are by start.
 */
struct span_bounds_list spans_from_regions(struct region_list regions, uint32_t free_to);
