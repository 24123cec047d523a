// Turning tiles into rows with the packer, whose layout stays until the uninit. The output is
// `full_ct_dim` tiles wide, and is packed `block_ct_dim` tiles at a time.
#pragma once

#include "api/compute/tile_move_copy.h"

namespace ckernel {

// With no `num_faces`, a tile has the buffer's shape.
template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim, bool narrow_row = false,
          uint32_t row_num_datums = TILE_C_DIM, bool dense = false, bool /*configure_remap*/ = true>
CRADLE_INLINE void pack_untilize_dest_init(uint32_t ocb, uint32_t face_r_dim = FACE_R_DIM,
                                           uint32_t num_faces = 0) {
    static_assert(full_ct_dim % block_ct_dim == 0, "the blocks must divide the full width");
    pack_reconfig_data_format(ocb);
    PACK(
        llk_pack_untilize_init<block_ct_dim, full_ct_dim, false, narrow_row, row_num_datums, dense>(
            ocb, face_r_dim, num_faces));
}

template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim, bool narrow_row = false,
          uint32_t row_num_datums = TILE_C_DIM, bool dense = false>
CRADLE_INLINE void pack_untilize_dest_init_skip_remap(uint32_t ocb,
                                                      uint32_t face_r_dim = FACE_R_DIM,
                                                      uint32_t num_faces = 4) {
    pack_untilize_dest_init<block_ct_dim, full_ct_dim, narrow_row, row_num_datums, dense>(
        ocb, face_r_dim, num_faces);
}

template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim, bool diagonal = false,
          bool narrow_row = false, uint32_t row_num_datums = TILE_C_DIM,
          uint32_t tile_dst_ct_offset = 0, bool dense = false>
CRADLE_INLINE void pack_untilize_dest(uint32_t ocb, uint32_t block_rt_dim = 1,
                                      uint32_t block_c_index = 0, uint32_t tile_dst_rt_offset = 0) {
    PACK(llk_pack_untilize<block_ct_dim, full_ct_dim, diagonal, narrow_row, row_num_datums,
                           tile_dst_ct_offset, dense>(block_rt_dim, ocb, block_c_index,
                                                      tile_dst_rt_offset));
}

// The older form. It is the init that sets the shape.
template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim, bool diagonal = false,
          bool narrow_row = false, uint32_t row_num_datums = TILE_C_DIM,
          uint32_t tile_dst_ct_offset = 0, bool dense = false>
CRADLE_INLINE void pack_untilize_dest(uint32_t ocb, uint32_t block_rt_dim, uint32_t block_c_index,
                                      uint32_t /*face_r_dim*/, uint32_t /*num_faces*/,
                                      uint32_t tile_dst_rt_offset = 0) {
    pack_untilize_dest<block_ct_dim, full_ct_dim, diagonal, narrow_row, row_num_datums,
                       tile_dst_ct_offset, dense>(ocb, block_rt_dim, block_c_index,
                                                  tile_dst_rt_offset);
}

template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim>
CRADLE_INLINE void pack_untilize_init(uint32_t icb, uint32_t ocb, uint32_t /*call_line*/ = 0) {
    copy_tile_init(icb);
    pack_untilize_dest_init<block_ct_dim, full_ct_dim>(ocb);
}

template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim>
CRADLE_INLINE void pack_untilize_init_skip_remap(uint32_t icb, uint32_t ocb,
                                                 uint32_t /*call_line*/ = 0) {
    pack_untilize_init<block_ct_dim, full_ct_dim>(icb, ocb);
}

// It opens and closes its own sections. As upstream, each of `block_rt_dim` takes the same tiles.
template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim>
CRADLE_INLINE void pack_untilize_block(uint32_t icb, uint32_t block_rt_dim, uint32_t ocb,
                                       uint32_t block_c_index = 0) {
    for (uint32_t row = 0; row < block_rt_dim; row++) {
        acquire_dst();
        copy_block_matmul_partials(icb, 0, 0, block_ct_dim);
        pack_untilize_dest<block_ct_dim, full_ct_dim>(ocb, 1, block_c_index);
        release_dst();
    }
}

CRADLE_INLINE void pack_untilize_uninit(uint32_t ocb) {
    pack_reconfig_data_format<true>(ocb);
}

} // namespace ckernel
