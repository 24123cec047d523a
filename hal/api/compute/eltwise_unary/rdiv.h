// A scalar divided by a tile.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(rdiv_tile_init, RDIV)

template <RoundingMode rounding_mode = RoundingMode::None>
CRADLE_INLINE void rdiv_tile(uint32_t idst, uint32_t value, int vector_mode = VectorMode::RC) {
    MATH(CRADLE_SFPU_POST(CRADLE_SFPU_OP(RDIV, APPROX, false, vector_mode), idst, value,
                          static_cast<uint32_t>(rounding_mode)));
}

} // namespace ckernel
