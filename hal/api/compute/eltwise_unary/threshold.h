// Replacing values up to a threshold.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(threshold_tile_init, THRESHOLD)

CRADLE_INLINE void threshold_tile(uint32_t idst, uint32_t threshold, uint32_t value) {
    CRADLE_SFPU(THRESHOLD, idst, threshold, value);
}

} // namespace ckernel
