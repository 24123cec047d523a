/* A node's regions, flattened into the bounds that the engine checks every transfer against. */
#pragma once

#include "abi/launch.h"
#include "host/launch/map.h"

/*
 * Returns struct span. A transfer may go as far as any region in which it starts. It may not start
 * in a guard; it may start where nothing is declared only below `free_to`, and end there too.
 */
GArray *spans_from_regions(const GArray *regions, uint32_t free_to);
