// The exponential moving average, which is refused.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_REFUSED("moving averages") void ema_init(uint32_t alpha, uint32_t beta);
CRADLE_REFUSED("moving averages") void ema_clear_previous_output();
CRADLE_REFUSED("moving averages") void ema_tile(uint32_t idst);

} // namespace ckernel
