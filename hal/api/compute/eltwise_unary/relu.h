// ReLU, and its forms with a limit or a slope.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(relu_tile_init, RELU_MIN)
CRADLE_SFPU_DEFINE_WITH_SCALAR(relu_min_tile, RELU_MIN)
CRADLE_SFPU_DEFINE_WITH_SCALAR(relu_max_tile, RELU_MAX)
CRADLE_SFPU_DEFINE_INIT(leaky_relu_tile_init, LEAKY_RELU)

CRADLE_INLINE void relu_tile(uint32_t idst) {
    CRADLE_SFPU(RELU_MIN, idst, 0);
}

CRADLE_INLINE void relu_tile_int32(uint32_t idst) {
    CRADLE_SFPU(RELU_MIN_INT, idst, 0);
}

CRADLE_INLINE void relu_min_tile_int32(uint32_t idst, uint32_t limit) {
    CRADLE_SFPU(RELU_MIN_INT, idst, limit);
}

// Unlike the last, this takes its limit as a float's bits.
CRADLE_INLINE void relu_max_tile_int32(uint32_t idst, uint32_t limit) {
    CRADLE_SFPU(RELU_MAX_INT, idst, limit);
}

CRADLE_INLINE void leaky_relu_tile(uint32_t idst, uint32_t slope = 0) {
    CRADLE_SFPU(LEAKY_RELU, idst, slope);
}

CRADLE_INLINE void relu_max_tile_init_pack() {
    PACK(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(RELU_MAX, APPROX)));
}

CRADLE_INLINE void relu_max_tile_pack(uint32_t idst, uint32_t limit) {
    PACK(CRADLE_SFPU_POST(CRADLE_SFPU_OP(RELU_MAX, APPROX), idst, limit));
}

} // namespace ckernel
