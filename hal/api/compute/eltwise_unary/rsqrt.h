// The SFPU's rsqrt.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_UNARY(rsqrt_tile, RSQRT)

} // namespace ckernel
