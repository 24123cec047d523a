// Dividing integers, with an integer result.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_BINARY(div_int32_floor_tile, DIV_INT32_FLOOR)
CRADLE_SFPU_DEFINE_BINARY(div_int32_trunc_tile, DIV_INT32_TRUNC)

} // namespace ckernel
