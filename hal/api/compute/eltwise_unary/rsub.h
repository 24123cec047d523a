// A scalar minus a tile.
#pragma once

#include "api/compute/eltwise_unary/binop_with_scalar.h"
#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_WITH_SCALAR(rsub_tile, RSUB_UNARY)
CRADLE_SFPU_DEFINE_WITH_SCALAR(rsub_unary_int32_tile, RSUB_UNARY_INT)

} // namespace ckernel
