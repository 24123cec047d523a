// A piecewise form of Mish.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_WITH_MODE(MATH, hardmish_tile, hardmish_tile_init, HARDMISH, false)

} // namespace ckernel
