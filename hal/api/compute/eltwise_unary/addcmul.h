// a + value * b * c.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(addcmul_tile_init, ADDCMUL)

template <DataFormat>
CRADLE_INLINE void addcmul_tile(uint32_t idst0, uint32_t idst1, uint32_t idst2, uint32_t odst,
                                uint32_t value) {
    CRADLE_SFPU(ADDCMUL, idst0, idst1, idst2, odst, value);
}

} // namespace ckernel
