// The SFPU's functions that have no header of their own.
#pragma once

#include "api/compute/compute_kernel_api_debug.h"
#include "cradle/compute/sfpu.h"
#include "cradle/compute/sfpu_reduce.h"
#include "cradle/compute/topk.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_UNARY(abs_tile, ABS)
CRADLE_SFPU_DEFINE_UNARY(sign_tile, SIGN)
CRADLE_SFPU_DEFINE_UNARY(signbit_tile, SIGNBIT)
CRADLE_SFPU_DEFINE_UNARY(square_tile, SQUARE)
CRADLE_SFPU_DEFINE_UNARY(exp2_tile, EXP2)
CRADLE_SFPU_DEFINE_UNARY(silu_tile, SILU)
CRADLE_SFPU_DEFINE_UNARY(alt_complex_rotate90_tile, ALT_COMPLEX_ROTATE90)
CRADLE_SFPU_DEFINE_WITH_SCALAR(power_tile, POWER)
CRADLE_SFPU_DEFINE_WITH_SCALAR(power_iterative_tile, POWER_ITERATIVE)
CRADLE_SFPU_DEFINE_WITH_SCALAR(heaviside_tile, HEAVISIDE)
CRADLE_SFPU_DEFINE_WITH_SCALAR(unary_max_tile, UNARY_MAX)
CRADLE_SFPU_DEFINE_WITH_SCALAR(unary_min_tile, UNARY_MIN)
CRADLE_SFPU_DEFINE_WITH_SCALAR(unary_max_int32_tile, UNARY_MAX_INT)
CRADLE_SFPU_DEFINE_WITH_SCALAR(unary_min_int32_tile, UNARY_MIN_INT)
CRADLE_SFPU_DEFINE_UNARY(signbit_tile_int32, SIGNBIT_INT)
CRADLE_SFPU_DEFINE_WITH_MODE(MATH, log_tile, log_tile_init, LOG, false)
CRADLE_SFPU_DEFINE_WITH_MODE(MATH, expm1_tile, expm1_tile_init, EXPM1, false)
CRADLE_SFPU_DEFINE_WITH_MODE(MATH, tanh_tile, tanh_tile_init, TANH, false)
CRADLE_SFPU_DEFINE_WITH_MODE(PACK, tanh_tile_pack, tanh_tile_init_pack, TANH, false)

CRADLE_INLINE void abs_tile_int32(uint32_t idst) {
    CRADLE_SFPU(ABS_INT, idst);
}

CRADLE_INLINE void silu_tile_init_pack() {
    PACK(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(SILU, APPROX)));
}

CRADLE_INLINE void silu_tile_pack(uint32_t idst) {
    PACK(CRADLE_SFPU_POST(CRADLE_SFPU_OP(SILU, APPROX), idst));
}

template <bool fast_and_approx = false>
CRADLE_INLINE void sigmoid_tile_init() {
    MATH(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(SIGMOID, fast_and_approx)));
}

template <int vec_mode = VectorMode::RC, bool fast_and_approx = false>
CRADLE_INLINE void sigmoid_tile(uint32_t idst) {
    MATH(CRADLE_SFPU_POST(CRADLE_SFPU_OP(SIGMOID, fast_and_approx, false, vec_mode), idst));
}

template <bool fast_and_approx = false>
CRADLE_INLINE void sigmoid_tile_init_pack() {
    PACK(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(SIGMOID, fast_and_approx)));
}

template <int vec_mode = VectorMode::RC, bool fast_and_approx = false>
CRADLE_INLINE void sigmoid_tile_pack(uint32_t idst) {
    PACK(CRADLE_SFPU_POST(CRADLE_SFPU_OP(SIGMOID, fast_and_approx, false, vec_mode), idst));
}

template <bool fast_and_approx = false>
CRADLE_INLINE void log_with_base_tile_init() {
    MATH(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(LOG_WITH_BASE, fast_and_approx)));
}

// The scale is 1 / ln(base).
template <bool fast_and_approx = false>
CRADLE_INLINE void log_with_base_tile(uint32_t idst, uint32_t scale) {
    MATH(CRADLE_SFPU_POST(CRADLE_SFPU_OP(LOG_WITH_BASE, fast_and_approx), idst, scale));
}

CRADLE_INLINE void unary_max_uint32_tile_init() {
    MATH(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(UNARY_MAX_INT, APPROX, true)));
}

CRADLE_INLINE void unary_max_uint32_tile(uint32_t idst, uint32_t scalar) {
    MATH(CRADLE_SFPU_POST(CRADLE_SFPU_OP(UNARY_MAX_INT, APPROX, true), idst, scalar));
}

CRADLE_INLINE void unary_min_uint32_tile_init() {
    MATH(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(UNARY_MIN_INT, APPROX, true)));
}

CRADLE_INLINE void unary_min_uint32_tile(uint32_t idst, uint32_t scalar) {
    MATH(CRADLE_SFPU_POST(CRADLE_SFPU_OP(UNARY_MIN_INT, APPROX, true), idst, scalar));
}

CRADLE_NOT_BUILT_IN("products within a tile") void tiled_prod_tile_init();
CRADLE_NOT_BUILT_IN("products within a tile") void tiled_prod_tile(uint32_t idst);

template <DataLayout = DataLayout::TILE>
CRADLE_NOT_BUILT_IN("pooling with indices")
void max_reduce_with_indices_init();
template <int num_rows = 9, DataLayout = DataLayout::TILE, bool accumulate = false, int = 8>
CRADLE_NOT_BUILT_IN("pooling with indices")
void max_reduce_with_indices(uint32_t idst, uint32_t idst_idx, uint32_t chunk = 0);

CRADLE_UNMODELLED_AS(uint32_t, get_compute_special_value_flags, "the flags for special values")
CRADLE_UNMODELLED_AS(uint32_t, get_compute_special_value_flags_fpu, "the flags for special values")
CRADLE_UNMODELLED_AS(uint32_t, get_compute_special_value_flags_sfpu, "the flags for special values")
CRADLE_UNMODELLED_AS(void, clear_compute_special_value_flags, "the flags for special values")
CRADLE_UNMODELLED_AS(void, store_compute_special_value_flags_to_l1, "the flags for special values")

} // namespace ckernel
