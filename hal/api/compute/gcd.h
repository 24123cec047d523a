// The greatest common divisor.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_BINARY(gcd_tile, GCD)

} // namespace ckernel
