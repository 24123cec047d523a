// The greater or the lesser of two tiles, value by value.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_BINARY(binary_max_int32_tile, BINARY_MAX_INT)
CRADLE_SFPU_DEFINE_INIT(binary_max_tile_init, BINARY_MAX)
CRADLE_SFPU_DEFINE_BINARY(binary_min_int32_tile, BINARY_MIN_INT)
CRADLE_SFPU_DEFINE_INIT(binary_min_tile_init, BINARY_MIN)

CRADLE_INLINE void binary_max_tile(uint32_t idst0, uint32_t idst1, uint32_t odst,
                                   int vector_mode = VectorMode::RC) {
    MATH(CRADLE_SFPU_POST(CRADLE_SFPU_OP(BINARY_MAX, APPROX, false, vector_mode), idst0, idst1,
                          odst));
}

CRADLE_INLINE void binary_max_uint32_tile_init() {
    MATH(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(BINARY_MAX_INT, APPROX, true)));
}

CRADLE_INLINE void binary_max_uint32_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    MATH(CRADLE_SFPU_POST(CRADLE_SFPU_OP(BINARY_MAX_INT, APPROX, true), idst0, idst1, odst));
}

CRADLE_INLINE void binary_min_tile(uint32_t idst0, uint32_t idst1, uint32_t odst,
                                   int vector_mode = VectorMode::RC) {
    MATH(CRADLE_SFPU_POST(CRADLE_SFPU_OP(BINARY_MIN, APPROX, false, vector_mode), idst0, idst1,
                          odst));
}

CRADLE_INLINE void binary_min_uint32_tile_init() {
    MATH(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(BINARY_MIN_INT, APPROX, true)));
}

CRADLE_INLINE void binary_min_uint32_tile(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    MATH(CRADLE_SFPU_POST(CRADLE_SFPU_OP(BINARY_MIN_INT, APPROX, true), idst0, idst1, odst));
}

} // namespace ckernel
