// The square root.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(sqrt_tile_init, SQRT)

template <bool FAST_APPROX = false>
CRADLE_INLINE void sqrt_tile(uint32_t idst) {
    CRADLE_SFPU(SQRT, idst);
}

} // namespace ckernel
