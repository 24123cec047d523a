// The scaled exponential linear unit.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(selu_tile_init, SELU)

CRADLE_INLINE void selu_tile(uint32_t idst, uint32_t scale, uint32_t alpha) {
    CRADLE_SFPU(SELU, idst, scale, alpha);
}

CRADLE_INLINE void selu_tile_init_pack() {
    PACK(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(SELU, APPROX)));
}

CRADLE_INLINE void selu_tile_pack(uint32_t idst, uint32_t scale, uint32_t alpha) {
    PACK(CRADLE_SFPU_POST(CRADLE_SFPU_OP(SELU, APPROX), idst, scale, alpha));
}

} // namespace ckernel
