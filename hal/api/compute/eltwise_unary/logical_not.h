// 1 for a zero, and else 0.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(logical_not_tile_init, LOGICAL_NOT)

template <DataFormat format>
CRADLE_INLINE void logical_not_tile(uint32_t idst) {
    if constexpr (cradle::sfpu_integer<format>) {
        CRADLE_SFPU(LOGICAL_NOT_INT, idst);
    } else {
        CRADLE_SFPU(LOGICAL_NOT, idst);
    }
}

} // namespace ckernel
