// The inverse of the error function.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_UNARY(erfinv_tile, ERFINV)

} // namespace ckernel
