// The reciprocal.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

template <bool legacy_compat = true>
CRADLE_INLINE void recip_tile_init() {
    MATH(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(RECIP, APPROX, legacy_compat)));
}

template <bool legacy_compat = true>
CRADLE_INLINE void recip_tile(uint32_t idst, int vector_mode = VectorMode::RC) {
    MATH(CRADLE_SFPU_POST(CRADLE_SFPU_OP(RECIP, APPROX, legacy_compat, vector_mode), idst));
}

} // namespace ckernel
