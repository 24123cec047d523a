// Keeping values between two limits.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(clamp_tile_init, CLAMP)

CRADLE_INLINE void clamp_tile(uint32_t idst, uint32_t low, uint32_t high) {
    CRADLE_SFPU(CLAMP, idst, low, high);
}

CRADLE_INLINE void clamp_tile_int32(uint32_t idst, uint32_t low, uint32_t high) {
    CRADLE_SFPU(CLAMP_INT, idst, low, high);
}

} // namespace ckernel
