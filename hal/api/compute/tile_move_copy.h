// Copying tiles from a buffer to DST.
#pragma once

#include "api/compute/common.h"

namespace ckernel {

CRADLE_INLINE void copy_tile_to_dst_init_short(uint32_t cb, uint32_t transpose = 0,
                                               uint32_t transpose_within_16x16_face = 0,
                                               uint32_t /*call_line*/ = 0) {
    UNPACK(llk_unpack_A_init(transpose, transpose_within_16x16_face, cb));
    MATH(llk_math_eltwise_unary_datacopy_init<A2D, DST_ACCUM_MODE>(cb));
}

CRADLE_INLINE void copy_tile_init(uint32_t cb, uint32_t /*call_line*/ = 0) {
    copy_tile_to_dst_init_short(cb);
}

CRADLE_INLINE void copy_tile_to_dst_init_short_with_dt(uint32_t old_cb, uint32_t cb,
                                                       uint32_t transpose = 0) {
    reconfig_data_format_srca(old_cb, cb);
    copy_tile_to_dst_init_short(cb, transpose);
}

CRADLE_INLINE void copy_tile(uint32_t cb, uint32_t itile, uint32_t idst) {
    UNPACK(llk_unpack_A(cb, itile));
    MATH(llk_math_eltwise_unary_datacopy<A2D, DST_ACCUM_MODE>(idst, cb));
}

CRADLE_INLINE void copy_block_matmul_partials(uint32_t cb, uint32_t itile, uint32_t idst,
                                              uint32_t ntiles) {
    for (uint32_t i = 0; i < ntiles; i++)
        copy_tile(cb, itile + i, idst + i);
}

} // namespace ckernel
