// The error function and its complement.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_WITH_MODE(MATH, erf_tile, erf_tile_init, ERF, true)
CRADLE_SFPU_DEFINE_WITH_MODE(MATH, erfc_tile, erfc_tile_init, ERFC, true)

} // namespace ckernel
