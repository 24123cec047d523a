// a + c * (b - a).
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(lerp_tile_init, LERP)

template <DataFormat>
CRADLE_INLINE void lerp_tile(uint32_t idst0, uint32_t idst1, uint32_t idst2, uint32_t odst) {
    CRADLE_SFPU(LERP, idst0, idst1, idst2, odst);
}

} // namespace ckernel
