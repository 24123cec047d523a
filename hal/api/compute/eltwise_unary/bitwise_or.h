// Bitwise OR of a tile of integers with a scalar.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_WITH_SCALAR(bitwise_or_tile, BITWISE_OR)

} // namespace ckernel
