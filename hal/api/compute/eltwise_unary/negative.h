// Negation.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_UNARY(negative_tile, NEGATIVE)

CRADLE_INLINE void negative_tile_int32(uint32_t idst) {
    CRADLE_SFPU(NEGATIVE_INT, idst);
}

} // namespace ckernel
