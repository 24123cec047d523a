// The SFPU's sigmoid.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_UNARY(sigmoid_tile, SIGMOID)

} // namespace ckernel
