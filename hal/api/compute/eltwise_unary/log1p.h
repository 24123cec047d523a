// ln(1 + x).
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_WITH_MODE(MATH, log1p_tile, log1p_tile_init, LOG1P, false)

} // namespace ckernel
