/* Sv32 page tables, which give each RISC the map of abi/memory_map.h. */
#pragma once

#include "firmware/chip.h"

void address_space_init(struct thread *thread);

/* Where the arena has those bytes of the RISC's L1, local RAM, port or code; otherwise NULL. */
const uint8_t *address_space_find(const struct thread *thread, uint32_t address, uint32_t bytes);

/* At the area's own addresses, for every thread. */
void address_space_map_area(const struct launch_area *area);

/* Whether that page of a mapped area has been written: there, or by `core` at its L1's addresses.
 */
bool address_space_is_dirty(const struct launch_area *area, const struct core *core,
                            uint32_t offset);

/*
 * Whether the core's RISCs have loaded from its L1 or stored to it, since that was last forgotten.
 * The MMU notes it only as it fills its TLB, so their hart must then flush that.
 */
bool address_space_has_accesses(const struct core *core);
void address_space_forget_accesses(const struct core *core);
