// x tanh(softplus x).
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_WITH_MODE(MATH, mish_tile, mish_tile_init, MISH, false)

} // namespace ckernel
