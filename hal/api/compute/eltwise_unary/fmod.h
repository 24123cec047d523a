// The remainder with the dividend's sign. As on a card, the divisor is that of the init.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_INLINE void fmod_tile_init(uint32_t divisor, uint32_t /*reciprocal*/) {
    MATH(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(FMOD, APPROX), divisor));
}

CRADLE_INLINE void fmod_tile(uint32_t idst, uint32_t /*divisor*/, uint32_t /*reciprocal*/) {
    CRADLE_SFPU(FMOD, idst);
}

} // namespace ckernel
