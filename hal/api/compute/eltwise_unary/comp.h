// Comparisons with zero or a scalar. The result is 1 or 0, as a float or an integer like the input.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_UNARY(eqz_tile, EQZ)
CRADLE_SFPU_DEFINE_UNARY(nez_tile, NEZ)
CRADLE_SFPU_DEFINE_UNARY(ltz_tile, LTZ)
CRADLE_SFPU_DEFINE_UNARY(lez_tile, LEZ)
CRADLE_SFPU_DEFINE_UNARY(gtz_tile, GTZ)
CRADLE_SFPU_DEFINE_UNARY(gez_tile, GEZ)
CRADLE_SFPU_DEFINE_WITH_SCALAR(unary_eq_tile, UNARY_EQ)
CRADLE_SFPU_DEFINE_WITH_SCALAR(unary_ne_tile, UNARY_NE)
CRADLE_SFPU_DEFINE_WITH_SCALAR(unary_lt_tile, UNARY_LT)
CRADLE_SFPU_DEFINE_WITH_SCALAR(unary_le_tile, UNARY_LE)
CRADLE_SFPU_DEFINE_WITH_SCALAR(unary_gt_tile, UNARY_GT)
CRADLE_SFPU_DEFINE_WITH_SCALAR(unary_ge_tile, UNARY_GE)

CRADLE_INLINE void unary_eq_tile_int32(uint32_t idst, uint32_t scalar) {
    CRADLE_SFPU(UNARY_EQ_INT, idst, scalar);
}

CRADLE_INLINE void unary_ne_tile_int32(uint32_t idst, uint32_t scalar) {
    CRADLE_SFPU(UNARY_NE_INT, idst, scalar);
}

CRADLE_INLINE void unary_lt_tile_int32(uint32_t idst, uint32_t scalar) {
    CRADLE_SFPU(UNARY_LT_INT, idst, scalar);
}

CRADLE_INLINE void unary_le_tile_int32(uint32_t idst, uint32_t scalar) {
    CRADLE_SFPU(UNARY_LE_INT, idst, scalar);
}

CRADLE_INLINE void unary_gt_tile_int32(uint32_t idst, uint32_t scalar) {
    CRADLE_SFPU(UNARY_GT_INT, idst, scalar);
}

CRADLE_INLINE void unary_ge_tile_int32(uint32_t idst, uint32_t scalar) {
    CRADLE_SFPU(UNARY_GE_INT, idst, scalar);
}

CRADLE_INLINE void eqz_tile_int32(uint32_t idst) {
    CRADLE_SFPU(UNARY_EQ_INT, idst, 0);
}

CRADLE_INLINE void nez_tile_int32(uint32_t idst) {
    CRADLE_SFPU(UNARY_NE_INT, idst, 0);
}

CRADLE_INLINE void ltz_tile_int32(uint32_t idst) {
    CRADLE_SFPU(LTZ_INT, idst);
}

CRADLE_INLINE void lez_tile_int32(uint32_t idst) {
    CRADLE_SFPU(UNARY_LE_INT, idst, 0);
}

CRADLE_INLINE void gtz_tile_int32(uint32_t idst) {
    CRADLE_SFPU(UNARY_GT_INT, idst, 0);
}

CRADLE_INLINE void gez_tile_int32(uint32_t idst) {
    CRADLE_SFPU(GEZ_INT, idst);
}

CRADLE_INLINE void eqz_tile_uint16(uint32_t idst) {
    CRADLE_SFPU(EQZ_UINT, idst);
}

CRADLE_INLINE void eqz_tile_uint32(uint32_t idst) {
    CRADLE_SFPU(EQZ_UINT, idst);
}

CRADLE_INLINE void nez_tile_uint16(uint32_t idst) {
    CRADLE_SFPU(NEZ_UINT, idst);
}

CRADLE_INLINE void nez_tile_uint32(uint32_t idst) {
    CRADLE_SFPU(NEZ_UINT, idst);
}

} // namespace ckernel
