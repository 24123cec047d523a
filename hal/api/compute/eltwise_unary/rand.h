// Uniform random numbers. They are not the card's: see docs/sfpu.md.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_INLINE void rand_tile_init(uint32_t seed = 0) {
    MATH(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(SEED, APPROX), seed));
}

CRADLE_INLINE void rand_tile(uint32_t idst, uint32_t from, uint32_t scale) {
    CRADLE_SFPU(RAND, idst, from, scale);
}

} // namespace ckernel
