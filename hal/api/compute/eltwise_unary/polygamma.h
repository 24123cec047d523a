// The digamma function's derivatives. The order comes as a float, and the scale is (-1)^(n+1) n!.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(polygamma_tile_init, POLYGAMMA)

CRADLE_INLINE void polygamma_tile(uint32_t idst, uint32_t order, uint32_t scale) {
    CRADLE_SFPU(POLYGAMMA, idst, order, scale);
}

} // namespace ckernel
