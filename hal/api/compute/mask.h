// Replacing values where a mask is zero. As on a card, the mask is the tile after the data,
// whatever index is given for it.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(mask_tile_init, MASK)

// As on a card, it does nothing for other formats than these.
CRADLE_INLINE void mask_tile(uint32_t idst, uint32_t /*idst_mask*/,
                             DataFormat format = DataFormat::Float16_b) {
    if (format == DataFormat::Float16_b || format == DataFormat::Float16) {
        CRADLE_SFPU(MASK, idst, idst + 1, idst);
    } else if (format == DataFormat::Int32) {
        CRADLE_SFPU(MASK_INT, idst, idst + 1, idst);
    }
}

CRADLE_INLINE void mask_posinf_tile(uint32_t idst, uint32_t /*idst_mask*/) {
    CRADLE_SFPU(MASK_POSINF, idst, idst + 1, idst);
}

} // namespace ckernel
