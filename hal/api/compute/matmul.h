// Matrix products, which are added to what DST holds. The left operand goes to SrcB and the right
// to SrcA. It is the init that decides whether the right tiles are transposed.
#pragma once

#include "api/compute/common.h"

// Throttling only slows the card down.
#ifndef MM_THROTTLE
#define MM_THROTTLE 0
#endif

namespace ckernel {

CRADLE_INLINE void matmul_block_init(uint32_t in0, uint32_t in1, uint32_t transpose = 0,
                                     uint32_t ct_dim = 1, uint32_t rt_dim = 1, uint32_t kt_dim = 1,
                                     uint32_t /*call_line*/ = 0) {
    UNPACK(llk_unpack_AB_matmul_init(in0, in1, transpose, ct_dim, rt_dim, kt_dim));
    MATH(llk_math_matmul_init<MATH_FIDELITY>(in0, in1, transpose, ct_dim, rt_dim));
}

// A column of `rt_dim` tiles, `kt_dim` apart, times a row of `ct_dim`.
CRADLE_INLINE void matmul_block(uint32_t in0, uint32_t in1, uint32_t itile0, uint32_t itile1,
                                uint32_t idst, uint32_t /*transpose*/, uint32_t ct_dim,
                                uint32_t rt_dim, uint32_t kt_dim, uint32_t /*call_line*/ = 0) {
    UNPACK(llk_unpack_AB_matmul(in0, in1, itile0, itile1, ct_dim, rt_dim, kt_dim));
    MATH(llk_math_matmul<MATH_FIDELITY>(idst, ct_dim, rt_dim));
}

CRADLE_INLINE void matmul_init(uint32_t in0, uint32_t in1, uint32_t transpose = 0,
                               uint32_t /*call_line*/ = 0) {
    matmul_block_init(in0, in1, transpose);
}

// Kernels of 2025 repeat the init's `transpose`.
CRADLE_INLINE void matmul_tiles(uint32_t in0, uint32_t in1, uint32_t itile0, uint32_t itile1,
                                uint32_t idst, uint32_t /*transpose*/ = 0) {
    matmul_block(in0, in1, itile0, itile1, idst, 0, 1, 1, 1);
}

template <uint32_t /*num_faces*/ = 4>
CRADLE_INLINE void matmul_tiles_math(uint32_t idst) {
    MATH(llk_math_matmul<MATH_FIDELITY>(idst));
}

// The older inits.

CRADLE_INLINE void mm_block_init(uint32_t in0, uint32_t in1, uint32_t out, uint32_t transpose = 0,
                                 uint32_t ct_dim = 1, uint32_t rt_dim = 1, uint32_t kt_dim = 1,
                                 uint32_t /*call_line*/ = 0) {
    cradle::start_up(in1, in0, out);
    matmul_block_init(in0, in1, transpose, ct_dim, rt_dim, kt_dim);
}

CRADLE_INLINE void mm_block_init_short(uint32_t in0, uint32_t in1, uint32_t transpose = 0,
                                       uint32_t ct_dim = 1, uint32_t rt_dim = 1,
                                       uint32_t kt_dim = 1, uint32_t /*call_line*/ = 0) {
    matmul_block_init(in0, in1, transpose, ct_dim, rt_dim, kt_dim);
}

CRADLE_INLINE void mm_block_init_short_with_dt(uint32_t in0, uint32_t in1, uint32_t old_in1,
                                               uint32_t transpose = 0, uint32_t ct_dim = 1,
                                               uint32_t rt_dim = 1, uint32_t kt_dim = 1,
                                               uint32_t /*call_line*/ = 0) {
    reconfig_data_format_srca(old_in1, in1);
    matmul_block_init(in0, in1, transpose, ct_dim, rt_dim, kt_dim);
}

CRADLE_INLINE void mm_block_init_short_with_both_dt(uint32_t in0, uint32_t in1, uint32_t old_in0,
                                                    uint32_t old_in1, uint32_t transpose = 0,
                                                    uint32_t ct_dim = 1, uint32_t rt_dim = 1,
                                                    uint32_t kt_dim = 1) {
    reconfig_data_format(old_in1, in1, old_in0, in0);
    matmul_block_init(in0, in1, transpose, ct_dim, rt_dim, kt_dim);
}

CRADLE_INLINE void mm_init(uint32_t in0, uint32_t in1, uint32_t out, uint32_t transpose = 0,
                           uint32_t /*call_line*/ = 0) {
    mm_block_init(in0, in1, out, transpose);
}

CRADLE_INLINE void mm_init_short(uint32_t in0, uint32_t in1, uint32_t transpose = 0,
                                 uint32_t /*call_line*/ = 0) {
    matmul_init(in0, in1, transpose);
}

CRADLE_INLINE void mm_init_short_with_dt(uint32_t in0, uint32_t in1, uint32_t old_in1,
                                         uint32_t transpose = 0) {
    mm_block_init_short_with_dt(in0, in1, old_in1, transpose);
}

} // namespace ckernel
