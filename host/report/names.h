/* What findings call addresses, memories and cores. Each string is the caller's. */
#pragma once

#include "host/launch/map.h"

/* "CB 16 page 2, +64", "fused_rm page 41", "semaphore 1"; a plain address if it has no name. */
char *address_name(const struct launch_map *map, unsigned node, uint32_t address);

/* "48 bytes past the end of CB 0", for an address in a guard. */
char *address_past_end(const struct region *guard, uint32_t address);

/* For an address with no name: the L1 tensor that the kernel may have meant, as a note; or NULL. */
char *address_hint(const struct launch_map *map, unsigned node, uint32_t address);

/* "CB 0 shares that memory with CB 1", of the buffer that address_name() gives; or NULL. */
char *address_sharers(const struct launch_map *map, unsigned node, uint32_t address);

/* "CB 16", "fused_rm", "the runtime arguments". A guard has the name of what it follows. */
char *region_name(const struct region *region);

/* "core (1,2)", "DRAM bank 3". */
char *node_name(const struct launch_map *map, unsigned node);

/* "core (1,2)", or as rectangles: "13 cores (0,0)-(10,0), (0,1)-(1,1)". */
char *cores_name(const struct core_list *cores, unsigned grid_width);

/* "fed", "drained" or "forwarded". Not the caller's. */
const char *stand_in_verb_past(enum stand_in_verb verb);
