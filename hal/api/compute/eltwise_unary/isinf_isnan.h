// Tests for infinities and NaNs.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_UNARY(isinf_tile, ISINF)
CRADLE_SFPU_DEFINE_UNARY(isposinf_tile, ISPOSINF)
CRADLE_SFPU_DEFINE_UNARY(isneginf_tile, ISNEGINF)
CRADLE_SFPU_DEFINE_UNARY(isnan_tile, ISNAN)
CRADLE_SFPU_DEFINE_UNARY(isfinite_tile, ISFINITE)

} // namespace ckernel
