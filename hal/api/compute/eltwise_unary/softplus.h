// ln(1 + e^(beta x)) / beta, and x itself past a threshold.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(softplus_tile_init, SOFTPLUS)

CRADLE_INLINE void softplus_tile(uint32_t idst, uint32_t beta, uint32_t beta_reciprocal,
                                 uint32_t threshold) {
    CRADLE_SFPU(SOFTPLUS, idst, beta, beta_reciprocal, threshold);
}

CRADLE_INLINE void softplus_tile_init_pack() {
    PACK(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(SOFTPLUS, APPROX)));
}

CRADLE_INLINE void softplus_tile_pack(uint32_t idst, uint32_t beta, uint32_t beta_reciprocal,
                                      uint32_t threshold) {
    PACK(
        CRADLE_SFPU_POST(CRADLE_SFPU_OP(SOFTPLUS, APPROX), idst, beta, beta_reciprocal, threshold));
}

} // namespace ckernel
