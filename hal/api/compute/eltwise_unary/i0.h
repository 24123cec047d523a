// The modified Bessel function of order 0.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_UNARY(i0_tile, I0)

} // namespace ckernel
