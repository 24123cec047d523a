// The modified Bessel function of order 1.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_UNARY(i1_tile, I1)

} // namespace ckernel
