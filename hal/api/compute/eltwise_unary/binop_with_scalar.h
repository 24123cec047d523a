// Arithmetic between a tile and a scalar.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

enum { ADD_UNARY, SUB_UNARY, MUL_UNARY, DIV_UNARY, RSUB_UNARY };

CRADLE_SFPU_DEFINE_INIT(binop_with_scalar_tile_init, ADD_UNARY)

CRADLE_INLINE void add_unary_tile(uint32_t idst, uint32_t scalar) {
    CRADLE_SFPU(ADD_UNARY, idst, scalar);
}

CRADLE_INLINE void sub_unary_tile(uint32_t idst, uint32_t scalar) {
    CRADLE_SFPU(SUB_UNARY, idst, scalar);
}

CRADLE_INLINE void mul_unary_tile(uint32_t idst, uint32_t scalar) {
    CRADLE_SFPU(MUL_UNARY, idst, scalar);
}

CRADLE_INLINE void rsub_unary_tile(uint32_t idst, uint32_t scalar) {
    CRADLE_SFPU(RSUB_UNARY, idst, scalar);
}

// The caller passes the reciprocal of the divisor.
CRADLE_INLINE void div_unary_tile(uint32_t idst, uint32_t reciprocal) {
    CRADLE_SFPU(MUL_UNARY, idst, reciprocal);
}

CRADLE_INLINE void add_unary_tile_int32(uint32_t idst, uint32_t scalar) {
    CRADLE_SFPU(ADD_UNARY_INT, idst, scalar);
}

CRADLE_INLINE void sub_unary_tile_int32(uint32_t idst, uint32_t scalar) {
    CRADLE_SFPU(SUB_UNARY_INT, idst, scalar);
}

} // namespace ckernel
