// Five small activation functions.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_UNARY(hardsigmoid_tile, HARDSIGMOID)
CRADLE_SFPU_DEFINE_UNARY(softsign_tile, SOFTSIGN)
CRADLE_SFPU_DEFINE_WITH_SCALAR(softshrink_tile, SOFTSHRINK)
CRADLE_SFPU_DEFINE_WITH_SCALAR(hardshrink_tile, HARDSHRINK)
CRADLE_SFPU_DEFINE_INIT(celu_tile_init, CELU)

CRADLE_INLINE void celu_tile(uint32_t idst, uint32_t alpha, uint32_t alpha_recip) {
    CRADLE_SFPU(CELU, idst, alpha, alpha_recip);
}

CRADLE_INLINE void hardsigmoid_tile_init_pack() {
    PACK(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(HARDSIGMOID, APPROX)));
}

CRADLE_INLINE void hardsigmoid_tile_pack(uint32_t idst) {
    PACK(CRADLE_SFPU_POST(CRADLE_SFPU_OP(HARDSIGMOID, APPROX), idst));
}

} // namespace ckernel
