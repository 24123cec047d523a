/* The core's registers that a kernel loads and stores itself. Each access traps. */
#pragma once

#include "firmware/chip.h"

/* Carries out the load or store that the RISC is at. False if it is not one that is modelled. */
bool registers_emulate(struct thread *thread, uint32_t instruction, uint32_t address);

/* Likewise a read of `cycle` or `instret`. */
bool registers_emulate_counter(struct thread *thread, uint32_t instruction);
