// Keeping values between two limits, as an activation.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(hardtanh_tile_init, HARDTANH)

CRADLE_INLINE void hardtanh_tile(uint32_t idst, uint32_t low, uint32_t high) {
    CRADLE_SFPU(HARDTANH, idst, low, high);
}

CRADLE_INLINE void hardtanh_tile_init_pack() {
    PACK(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(HARDTANH, APPROX)));
}

CRADLE_INLINE void hardtanh_tile_pack(uint32_t idst, uint32_t low, uint32_t high) {
    PACK(CRADLE_SFPU_POST(CRADLE_SFPU_OP(HARDTANH, APPROX), idst, low, high));
}

} // namespace ckernel
