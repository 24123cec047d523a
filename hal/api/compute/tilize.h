// Turning rows into tiles. An init puts the unpacker in a mode that stays until the uninit. A block
// call opens and closes its own sections of DST.
#pragma once

#include "api/compute/common.h"

namespace cradle {

#ifdef ARCH_BLACKHOLE
inline constexpr cradle_family TILIZE_LAYOUT = CRADLE_TILIZE; // its packer does a part of the work
#else
inline constexpr cradle_family TILIZE_LAYOUT = CRADLE_COPY;
#endif

CRADLE_INLINE constexpr bool tilizes_fast(uint32_t width) {
    return TILIZE_LAYOUT == CRADLE_COPY || width != 1;
}

} // namespace cradle

namespace ckernel {

CRADLE_INLINE void tilize_init(uint32_t icb, uint32_t block, uint32_t ocb,
                               uint32_t /*call_line*/ = 0) {
    UNPACK(llk_unpack_tilize_init(icb, block));
    MATH(llk_math_eltwise_unary_datacopy_init<A2D, DST_ACCUM_MODE>(icb));
#ifdef ARCH_BLACKHOLE
    PACK(llk_pack_init<PackMode::Tilize>(ocb));
#endif
}

CRADLE_INLINE void tilize_init_short_with_dt(uint32_t old_icb, uint32_t icb, uint32_t block,
                                             uint32_t ocb) {
    reconfig_data_format_srca(old_icb, icb);
    tilize_init(icb, block, ocb);
}

CRADLE_INLINE void tilize_block(uint32_t icb, uint32_t block, uint32_t ocb,
                                uint32_t input_tile_index = 0, uint32_t output_tile_index = 0) {
    UNPACK(llk_unpack_tilize_block(icb, block, input_tile_index));
    for (uint32_t tile = 0; tile < block; tile++) {
        acquire_dst();
        MATH(llk_math_eltwise_unary_datacopy<A2D, DST_ACCUM_MODE>(0, icb));
        PACK(cradle::pack_at(cradle::TILIZE_LAYOUT, 0, ocb, output_tile_index + tile));
        release_dst();
    }
}

CRADLE_INLINE void tilize_uninit(uint32_t icb, uint32_t ocb) {
    UNPACK(llk_unpack_tilize_uninit(icb));
#ifdef ARCH_BLACKHOLE
    PACK(llk_pack_init(ocb));
#endif
}

CRADLE_INLINE void tilize_uninit_with_dt(uint32_t old_icb, uint32_t icb, uint32_t ocb) {
    tilize_uninit(old_icb, ocb);
    reconfig_data_format_srca(old_icb, icb);
}

// The fast calls go through 16-bit DST, whatever the kernel's. Blackhole has none for one tile.

CRADLE_INLINE void fast_tilize_init(uint32_t icb, uint32_t full_dim, uint32_t ocb,
                                    uint32_t /*call_line*/ = 0) {
    if (!cradle::tilizes_fast(full_dim))
        return tilize_init(icb, full_dim, ocb);
    UNPACK(cradle::unpack_init(cradle::operation(CRADLE_FAST_TILIZE), icb, CRADLE_NO_BUFFER,
                               full_dim << CRADLE_DEPTH_SHIFT));
    MATH(cradle::math_init(cradle::operation(CRADLE_FAST_TILIZE), icb));
    PACK(cradle::pack_init(CRADLE_FAST_TILIZE, ocb));
}

CRADLE_INLINE void fast_tilize_init_with_dt(uint32_t icb, uint32_t full_dim, uint32_t ocb) {
    reconfig_data_format<true>(icb, icb);
    fast_tilize_init(icb, full_dim, ocb);
}

CRADLE_INLINE void fast_tilize_init_skip_remap(uint32_t icb, uint32_t full_dim, uint32_t ocb,
                                               uint32_t /*call_line*/ = 0) {
    fast_tilize_init(icb, full_dim, ocb);
}

CRADLE_INLINE void fast_tilize_init_with_dt_skip_remap(uint32_t icb, uint32_t full_dim,
                                                       uint32_t ocb) {
    fast_tilize_init_with_dt(icb, full_dim, ocb);
}

CRADLE_INLINE void fast_tilize_block(uint32_t icb, uint32_t block, uint32_t ocb,
                                     uint32_t input_tile_index = 0,
                                     uint32_t output_tile_index = 0) {
    if (!cradle::tilizes_fast(block))
        return tilize_block(icb, block, ocb, input_tile_index, output_tile_index);
    UNPACK(cradle::unpack_rows(CRADLE_FAST_TILIZE, icb, block,
                               cradle::tilize_start(input_tile_index, block)));
    for (uint32_t first = 0; first < block; first += cradle::SMALLEST_SECTION) {
        acquire_dst();
        for (uint32_t i = 0; i < cradle::SMALLEST_SECTION && first + i < block; i++) {
            MATH(cradle::math(cradle::operation(CRADLE_FAST_TILIZE), i, icb));
            PACK(cradle::pack_at(CRADLE_FAST_TILIZE, i, ocb, output_tile_index + first + i));
        }
        release_dst();
    }
}

CRADLE_INLINE void fast_tilize_uninit(uint32_t icb, uint32_t ocb, uint32_t full_dim = 0) {
    if (!cradle::tilizes_fast(full_dim))
        return tilize_uninit(icb, ocb);
    UNPACK(cradle::unpack_uninit(CRADLE_FAST_TILIZE));
    PACK(llk_pack_init(ocb));
}

// Tilizing the operand of a reduction, for reduce_tile_math(). With no `num_faces`, a tile has the
// buffer's shape.

#if defined(REDUCE_OP) && defined(REDUCE_DIM)
template <bool neginf_srcA = true, bool /*zero_srcA_reduce*/ = false>
CRADLE_INLINE void tilizeA_B_reduce_init(uint32_t icb, uint32_t icb_scaler, uint32_t block,
                                         uint32_t ocb, uint32_t num_faces = 0,
                                         uint32_t face_r_dim = FACE_R_DIM) {
    cradle::start_up(icb, icb_scaler, ocb);
    UNPACK(llk_unpack_tilizeA_B_init<neginf_srcA, true>(icb, icb_scaler, block, num_faces,
                                                        face_r_dim));
    MATH(llk_math_reduce_init<REDUCE_OP, REDUCE_DIM, DST_ACCUM_MODE, MATH_FIDELITY>());
}
#endif

template <bool neginf_srcA = true, uint32_t reload_srcB = true, auto...>
CRADLE_INLINE void unpack_tilizeA_B_block(uint32_t icb0, uint32_t icb1, uint32_t block,
                                          uint32_t tile_idx_b, uint32_t /*num_faces*/ = 0,
                                          uint32_t /*srca_face_r_dim*/ = 0) {
    UNPACK(llk_unpack_tilizeA_B_block<neginf_srcA, reload_srcB>(icb0, icb1, block, tile_idx_b));
}

CRADLE_INLINE void unpack_tilizeA_B_uninit(uint32_t icb) {
    UNPACK(llk_unpack_tilizeA_B_uninit(icb));
}

} // namespace ckernel
