// The least common multiple, of integers of at most 15 bits.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_BINARY(lcm_tile, LCM)

} // namespace ckernel
