// Remainders with the divisor's sign.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_BINARY(remainder_binary_tile, REMAINDER_BINARY)
CRADLE_SFPU_DEFINE_BINARY(remainder_int32_tile, REMAINDER_INT32)

} // namespace ckernel
