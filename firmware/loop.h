/*
 * Tells whether an interrupted RISC is stuck in a loop of its own, such as `while (*flag == 0);`.
 *
 * It plays the kernel's next instructions on a copy of the registers. If they come round to the
 * same state and change no memory, only somebody else's write can end the loop.
 */
#pragma once

#include "firmware/chip.h"

/* False when in doubt. Any hart may ask this of any other. */
bool loop_is_stuck(const struct hart *hart);
