// Quantisation to 8 bits and back. The second tile is the scale, and a zero point is a float's
// bits.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_INLINE void quant_tile_init(uint32_t zero_point) {
    MATH(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(QUANT, APPROX), zero_point));
}

CRADLE_INLINE void quant_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    CRADLE_SFPU(QUANT, idst0, idst1, odst);
}

CRADLE_INLINE void requant_tile_init(uint32_t zero_point) {
    MATH(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(REQUANT, APPROX), zero_point));
}

CRADLE_INLINE void requant_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    CRADLE_SFPU(REQUANT, idst0, idst1, odst);
}

CRADLE_INLINE void dequant_tile_init(uint32_t zero_point) {
    MATH(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(DEQUANT, APPROX), zero_point));
}

CRADLE_INLINE void dequant_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    CRADLE_SFPU(DEQUANT, idst0, idst1, odst);
}

} // namespace ckernel
