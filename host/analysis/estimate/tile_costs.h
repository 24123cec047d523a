/* What the coprocessor's work takes on the card. docs/timing-model.md gives the sources. */
#pragma once

#include "abi/tensix.h"
#include "host/model/chip/timing.h"

/* Of an unpack, a pack or a maths step. */
uint32_t tile_cycles(const struct timing *timing, const struct tensix_step *step);
