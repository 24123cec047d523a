// Random numbers, which are refused.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_REFUSED("random numbers") void rand_tile_init(uint32_t seed = 0);
CRADLE_REFUSED("random numbers") void rand_tile(uint32_t idst, uint32_t from, uint32_t scale);

} // namespace ckernel
