// Reductions, which fold a tile into what DST holds. Their init makes the packer write zeros
// outside the result's row, column or value, until reduce_uninit().
#pragma once

#include "api/compute/common.h"

// Older kernels choose with these two macros.
#if defined(REDUCE_OP) && defined(REDUCE_DIM)
#define CRADLE_REDUCTION PoolType pool = REDUCE_OP, ReduceDim dim = REDUCE_DIM
#else
#define CRADLE_REDUCTION PoolType pool, ReduceDim dim
#endif

namespace ckernel {

template <CRADLE_REDUCTION, bool enforce_fp32_accumulation = false>
CRADLE_INLINE void reduce_init(uint32_t icb, uint32_t icb_scaler, uint32_t /*ocb*/,
                               uint32_t /*call_line*/ = 0) {
    UNPACK(llk_unpack_AB_reduce_init<pool, dim>(icb, icb_scaler));
    MATH(llk_math_reduce_init<pool, dim, DST_ACCUM_MODE, MATH_FIDELITY>());
    PACK(cradle::pack_mask(cradle::along(dim), true));
}

template <bool /*enforce_fp32_accumulation*/ = false>
CRADLE_INLINE void reduce_uninit(uint32_t /*icb*/ = 0) {
    PACK(llk_pack_reduce_mask_clear());
}

// The tile has the shape in which it was unpacked.
template <CRADLE_REDUCTION, bool enforce_fp32_accumulation = false>
CRADLE_INLINE void reduce_tile_math(uint32_t idst, uint32_t /*num_faces*/ = 4) {
    MATH(
        llk_math_reduce<pool, dim, DST_ACCUM_MODE, MATH_FIDELITY, false, enforce_fp32_accumulation>(
            idst));
}

template <CRADLE_REDUCTION, bool enforce_fp32_accumulation = false>
CRADLE_INLINE void reduce_tile_math(uint32_t idst, const TensorShape &) {
    reduce_tile_math<pool, dim, enforce_fp32_accumulation>(idst);
}

template <CRADLE_REDUCTION, bool enforce_fp32_accumulation = false>
CRADLE_INLINE void reduce_tile(uint32_t icb, uint32_t icb_scaler, uint32_t itile,
                               uint32_t itile_scaler, uint32_t idst) {
    UNPACK(llk_unpack_AB_reduce<pool, dim>(icb, icb_scaler, itile, itile_scaler));
    reduce_tile_math<pool, dim, enforce_fp32_accumulation>(idst);
}

} // namespace ckernel
