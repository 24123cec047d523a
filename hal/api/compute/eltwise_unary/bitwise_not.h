// The complement of integers.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_UNARY(bitwise_not_tile, BITWISE_NOT)

} // namespace ckernel
