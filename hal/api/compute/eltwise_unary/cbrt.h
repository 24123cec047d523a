// The cube root.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_UNARY(cbrt_tile, CBRT)

} // namespace ckernel
