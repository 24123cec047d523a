// A scalar to the power of a tile.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(rpow_tile_init, RPOW)

CRADLE_INLINE void rpow_tile(uint32_t idst, uint32_t base, int vector_mode = VectorMode::RC) {
    MATH(CRADLE_SFPU_POST(CRADLE_SFPU_OP(RPOW, APPROX, false, vector_mode), idst, base));
}

} // namespace ckernel
