/* Carries out the loads of spin loops, which trap under LAUNCH_WATCH (abi/plugin.h). */
#pragma once

#include "firmware/chip.h"

/*
 * Returns whether that has served the trap. For such a load from where the RISC has no memory, it
 * gives the cause and the address that a plain load's trap would have had.
 */
bool poll_emulate(struct thread *thread, uint32_t *cause, uint32_t *address);
