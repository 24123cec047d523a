// GELU and its derivative.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_WITH_MODE(MATH, gelu_tile, gelu_tile_init, GELU, true)
CRADLE_SFPU_DEFINE_WITH_MODE(PACK, gelu_tile_pack, gelu_tile_init_pack, GELU, true)
CRADLE_SFPU_DEFINE_WITH_MODE(MATH, gelu_derivative_tile, gelu_derivative_tile_init, GELU_DERIVATIVE,
                             false)

} // namespace ckernel
