// The derivative of tanh.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_WITH_MODE(MATH, tanh_derivative_tile, tanh_derivative_tile_init, TANH_DERIVATIVE,
                             false)

} // namespace ckernel
