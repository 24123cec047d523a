// The remainder with the divisor's sign. As on a card, the divisor is that of the init.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_INLINE void remainder_tile_init(uint32_t divisor, uint32_t /*reciprocal*/) {
    MATH(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(FMOD, APPROX), divisor));
}

CRADLE_INLINE void remainder_tile(uint32_t idst, uint32_t /*divisor*/, uint32_t /*reciprocal*/) {
    CRADLE_SFPU(REMAINDER, idst);
}

} // namespace ckernel
