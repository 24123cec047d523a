// The sum of the products of two blocks of tiles, which is refused.
#pragma once

#include "api/compute/eltwise_binary.h"
#include "cradle/compute/unmodelled.h"

namespace ckernel {

CRADLE_UNMODELLED(mul_reduce_scalar_init)
CRADLE_UNMODELLED(mul_reduce_scalar_tile)
CRADLE_UNMODELLED(mul_reduce_scalar_uninit)

} // namespace ckernel
