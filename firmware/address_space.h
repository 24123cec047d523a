/* Sv32 page tables, which give each RISC the map of abi/memory_map.h. */
#pragma once

#include "firmware/chip.h"

void address_space_init(struct hart *hart);
void address_space_enter(const struct hart *hart);

/* Whether the bytes lie wholly in the RISC's L1, its local RAM or its code. */
bool address_space_holds(const struct hart *hart, uint32_t address, uint32_t bytes);
