// Dropout, which is refused.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_REFUSED("random numbers") void dropout_kernel_init(uint32_t seed = 0);
CRADLE_REFUSED("random numbers")
void dropout_tile(uint32_t idst, uint32_t probability, uint32_t scale_factor);

} // namespace ckernel
