// The pack thread's low-level calls, with upstream's names. Template arguments that only repeat the
// kernel's configuration, or that choose how the card is programmed, are accepted and ignored.
#pragma once

#include "cradle/compute/fields.h"
#include "internal/circular_buffer_interface.h"

namespace cradle {

CRADLE_INLINE void pack_init(cradle_family layout, uint32_t cb, uint32_t count = 1,
                             uint32_t full_width = 0, uint32_t narrow_width = 0,
                             uint32_t shape = 0) {
    command(CRADLE_COMMAND_PACK_INIT | operation(layout), cb, count, full_width, narrow_width,
            shape);
}

CRADLE_INLINE void pack_at(cradle_family layout, uint32_t dst, uint32_t cb, uint32_t page) {
    const auto &view = get_local_cb_interface(cb);
    command(CRADLE_COMMAND_PACK | operation(layout), cb, view.fifo_wr_ptr,
            page * view.fifo_page_size, dst);
}

// Packs DST's tiles from `dst` on into `columns` tiles' width of a row-major block, from column
// `first` on. The block starts at that page.
CRADLE_INLINE void pack_untilized(uint32_t dst, uint32_t cb, uint32_t page, uint32_t first,
                                  uint32_t columns) {
    const auto &view = get_local_cb_interface(cb);
    command(CRADLE_COMMAND_PACK | operation(CRADLE_UNTILIZE) | block(columns), cb, view.fifo_wr_ptr,
            page * view.fifo_page_size, dst, first);
}

CRADLE_INLINE void pack_mask(cradle_along kept, bool of_reduction) {
    command(CRADLE_COMMAND_PACK_MASK, kept, of_reduction);
}

CRADLE_UNMODELLED_AS(void, untilize_otherwise, "dense or diagonal untilizing")

} // namespace cradle

// Buffers

template <auto...>
CRADLE_INLINE void llk_wait_for_free_tiles(int32_t cb, int32_t tiles) {
    cradle::command(CRADLE_COMMAND_RESERVE, cb, tiles);
    cradle::call<CRADLE_CALL_CB_RESERVE>(cb, tiles);
}

template <auto...>
CRADLE_INLINE void llk_push_tiles(int32_t cb, int32_t tiles) {
    cradle::call<CRADLE_CALL_CB_PUSH>(cb, tiles);
}

// DST

template <auto...>
CRADLE_INLINE void llk_pack_dest_init(uint32_t /*cb*/ = 0) {
    cradle::command(CRADLE_COMMAND_PACK_START);
}

template <auto...>
CRADLE_INLINE void llk_init_packer_dest_offset_registers(uint32_t /*cb*/ = 0) {}

CRADLE_INLINE void llk_packer_wait_for_math_done() {
    cradle::command(CRADLE_COMMAND_AWAIT_COMMIT);
}

template <auto...>
CRADLE_INLINE void llk_pack_dest_section_done() {
    cradle::command(CRADLE_COMMAND_RELEASE);
}

// Formats and options

template <auto...>
CRADLE_INLINE void llk_pack_hw_configure(uint32_t cb) {
    cradle::command(CRADLE_COMMAND_PACK_FORMAT, cb, CRADLE_NO_BUFFER, true);
}

template <auto...>
CRADLE_INLINE void llk_pack_reconfig_data_format(uint32_t cb) {
    cradle::command(CRADLE_COMMAND_PACK_FORMAT, cb, CRADLE_NO_BUFFER);
}

template <auto...>
CRADLE_INLINE void llk_pack_reconfig_data_format(uint32_t old_cb, uint32_t cb) {
    cradle::command(CRADLE_COMMAND_PACK_FORMAT, cb, old_cb);
}

CRADLE_INLINE void llk_pack_relu_config(const ckernel::ReluConfig &config) {
    cradle::command(CRADLE_COMMAND_PACK_RELU, static_cast<uint32_t>(config.get_mode()),
                    config.get_threshold());
}

// Older kernels pass a ReluType, or a word with the threshold too.
CRADLE_INLINE void llk_pack_relu_config(auto packed) {
    llk_pack_relu_config(ckernel::ReluConfig::from_packed(static_cast<uint32_t>(packed)));
}

CRADLE_INLINE void llk_pack_reconfig_l1_acc(uint32_t enable) {
    cradle::command(CRADLE_COMMAND_PACK_ACCUMULATE, enable);
}

template <ckernel::ReduceDim dim, auto...>
CRADLE_INLINE void llk_pack_reduce_mask_config(uint32_t /*cb*/ = 0) {
    cradle::pack_mask(cradle::along(dim), false);
}

template <bool /*untilize*/, ckernel::ReduceDim dim>
CRADLE_INLINE void llk_pack_reduce_mask_config() {
    llk_pack_reduce_mask_config<dim>();
}

CRADLE_INLINE void llk_pack_reduce_mask_clear() {
    cradle::pack_mask(CRADLE_WHOLE, false);
}

// Tiles

// Each pack then takes `num_tiles` tiles.
template <auto mode = ckernel::PackMode::Default, bool zero_output = false, auto...>
CRADLE_INLINE void llk_pack_init(uint32_t cb = 16, uint32_t num_tiles = 1, uint32_t /*icb*/ = 0) {
    constexpr auto layout = static_cast<ckernel::PackMode>(mode);
    static_assert(layout != ckernel::PackMode::Untilize && !zero_output,
                  "Cradle does not model this mode of llk_pack_init()");
    cradle::pack_init(layout == ckernel::PackMode::Tilize ? CRADLE_TILIZE : CRADLE_COPY, cb,
                      num_tiles);
}

template <bool, bool out_of_order = false, auto...>
CRADLE_INLINE void llk_pack(uint32_t dst, uint32_t cb, uint32_t page = 0) {
    if constexpr (out_of_order) {
        cradle::pack_at(CRADLE_COPY, dst, cb, page);
    } else {
        auto &view = get_local_cb_interface(cb);
        cradle::command(CRADLE_COMMAND_PACK | cradle::operation(CRADLE_COPY), cb, view.fifo_wr_ptr,
                        view.fifo_wr_tile_ptr, dst);
        view.fifo_wr_tile_ptr += view.fifo_page_size;
    }
}

// Out of order, every tile goes to the same page, as upstream.
template <auto... options>
CRADLE_INLINE void llk_matmul_pack(uint32_t dst, uint32_t cb, uint32_t tiles, uint32_t page = 0) {
    for (uint32_t i = 0; i < tiles; i++)
        llk_pack<options...>(dst + i, cb, page);
}

// Rows

// With no `num_faces`, a tile has the buffer's shape.
template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim, bool diagonal = false,
          bool narrow_row = false, uint32_t row_num_datums = ckernel::TILE_C_DIM,
          bool dense = false>
CRADLE_INLINE void llk_pack_untilize_init(uint32_t cb, uint32_t face_r_dim = ckernel::FACE_R_DIM,
                                          uint32_t num_faces = 0) {
    if constexpr (diagonal || dense)
        cradle::untilize_otherwise();
    cradle::pack_init(CRADLE_UNTILIZE, cb, block_ct_dim, full_ct_dim,
                      narrow_row ? row_num_datums : 0,
                      num_faces ? cradle::shape(face_r_dim, num_faces) : 0);
}

template <uint32_t block_ct_dim = 8, uint32_t full_ct_dim = block_ct_dim, bool = false,
          bool = false, uint32_t = ckernel::TILE_C_DIM, uint32_t tile_dst_ct_offset = 0,
          bool = false>
CRADLE_INLINE void llk_pack_untilize(uint32_t block_rt_dim, uint32_t cb, uint32_t block_c_index = 0,
                                     uint32_t tile_dst_rt_offset = 0) {
    for (uint32_t row = 0; row < block_rt_dim; row++)
        cradle::pack_untilized(tile_dst_ct_offset + tile_dst_rt_offset + row * block_ct_dim, cb,
                               row * full_ct_dim, block_c_index * block_ct_dim, block_ct_dim);
}

CRADLE_INLINE void llk_pack_rows_init(uint32_t num_rows) {
    cradle::pack_init(CRADLE_ROWS, CRADLE_NO_BUFFER, num_rows);
}

CRADLE_INLINE void llk_pack_rows(uint32_t dst, uint32_t cb, uint32_t page = 0) {
    cradle::pack_at(CRADLE_ROWS, dst, cb, page);
}

// Upstream's leaves the packer's program as it is, so whole tiles need llk_pack_init() again.
CRADLE_INLINE void llk_pack_rows_uninit() {}

// Kernels of April 2026 mention it, in branches that most configurations leave out.
CRADLE_UNMODELLED_AS(void, llk_pack_mop_config, "reprogramming the packer")
