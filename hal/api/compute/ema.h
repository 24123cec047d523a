// The exponential moving average down each column, which goes on from one tile to the next.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

// `alpha` weighs the average so far, and `beta` the new value.
CRADLE_INLINE void ema_init(uint32_t alpha, uint32_t beta) {
    MATH(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(EMA, APPROX)));
    MATH(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(EMA_WEIGHTS, APPROX), alpha, beta));
}

CRADLE_SFPU_DEFINE_INIT(ema_clear_previous_output, EMA_CLEAR)

// The averages go to the tile after it.
CRADLE_INLINE void ema_tile(uint32_t idst) {
    CRADLE_SFPU(EMA, idst, idst + 1);
}

} // namespace ckernel
