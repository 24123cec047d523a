// The reciprocal of the square root.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

template <bool legacy_compat = false>
CRADLE_INLINE void rsqrt_tile_init() {
    MATH(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(RSQRT, APPROX, legacy_compat)));
}

template <bool legacy_compat = false, bool FAST_APPROX = false>
CRADLE_INLINE void rsqrt_tile(uint32_t idst) {
    MATH(CRADLE_SFPU_POST(CRADLE_SFPU_OP(RSQRT, APPROX, legacy_compat), idst));
}

} // namespace ckernel
