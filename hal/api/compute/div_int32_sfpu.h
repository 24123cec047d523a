// Dividing integers, with a float result.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_BINARY(div_int32_tile, DIV_INT32)

} // namespace ckernel
