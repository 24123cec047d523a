// The unpack thread's low-level calls, with upstream's names. Template arguments that only repeat
// the kernel's configuration, or that choose how the card is programmed, are accepted and ignored.
#pragma once

#include "cradle/compute/fields.h"
#include "internal/circular_buffer_interface.h"

namespace cradle {

CRADLE_INLINE void set_source(cradle_source source, uint32_t cb, uint32_t old_cb, uint32_t sets) {
    command(CRADLE_COMMAND_SOURCE_FORMAT, source, cb, old_cb, sets);
}

template <auto shape, bool to_from_int8>
inline constexpr uint32_t SOURCE_SETTINGS = (static_cast<bool>(shape) ? CRADLE_SETS_SHAPE : 0) |
                                            (to_from_int8 ? CRADLE_SETS_INTEGERS : 0);

CRADLE_INLINE void unpack_init(uint32_t op, uint32_t cb, uint32_t second_cb = CRADLE_NO_BUFFER,
                               uint32_t flags = 0, uint32_t shape = 0) {
    command(CRADLE_COMMAND_UNPACK_INIT | op, cb, second_cb, flags, shape);
}

CRADLE_INLINE void unpack_uninit(cradle_family family, uint32_t cb = CRADLE_NO_BUFFER) {
    command(CRADLE_COMMAND_UNPACK_UNINIT | operation(family), cb);
}

CRADLE_INLINE void unpack(uint32_t op, uint32_t cb, uint32_t tile) {
    const auto &view = get_local_cb_interface(cb);
    command(CRADLE_COMMAND_UNPACK | op, cb, view.fifo_rd_ptr, tile * view.fifo_page_size);
}

CRADLE_INLINE void unpack_pair(uint32_t op, uint32_t cb0, uint32_t cb1, uint32_t tile0,
                               uint32_t tile1, uint32_t depth = 0) {
    const auto &first = get_local_cb_interface(cb0), &second = get_local_cb_interface(cb1);
    command(CRADLE_COMMAND_UNPACK | op,
            cb0 | cb1 << CRADLE_SECOND_BUFFER_SHIFT | depth << CRADLE_DEPTH_SHIFT,
            first.fifo_rd_ptr, tile0 * first.fifo_page_size, second.fifo_rd_ptr,
            tile1 * second.fifo_page_size);
}

// Tilizes or untilizes a block that is `width` tiles wide, from tile `first` on.
CRADLE_INLINE void unpack_rows(cradle_family family, uint32_t cb, uint32_t width, uint32_t first) {
    for (uint32_t tile = 0; tile < width; tile++)
        command(CRADLE_COMMAND_UNPACK | operation(family), cb | width << CRADLE_DEPTH_SHIFT,
                get_local_cb_interface(cb).fifo_rd_ptr, first + tile);
}

// How many tiles' widths lie before that tile of a row-major block.
CRADLE_INLINE uint32_t tilize_start(uint32_t tile, uint32_t width) {
    return tile % width + tile / width * width * ckernel::TILE_R_DIM;
}

CRADLE_INLINE constexpr uint32_t transposition(bool of_faces, bool within_faces) {
    return (of_faces ? CRADLE_SWAP_FACES : 0) | (within_faces ? CRADLE_TRANSPOSE_FACES : 0);
}

template <cradle::Broadcast broadcast, Reuse reuse>
inline constexpr uint32_t
    ONE_OPERAND = operation(reuse == Reuse::NONE ? CRADLE_COPY : CRADLE_ELTWISE, broadcast, reuse);

} // namespace cradle

// Buffers

CRADLE_INLINE void llk_wait_tiles(int32_t cb, int32_t tiles) {
    cradle::command(CRADLE_COMMAND_WAIT, cb, tiles);
    cradle::call<CRADLE_CALL_CB_WAIT>(cb, tiles);
}

CRADLE_INLINE void llk_pop_tiles(int32_t cb, int32_t tiles) {
    cradle::call<CRADLE_CALL_CB_POP>(cb, tiles);
}

// Formats

template <auto...>
CRADLE_INLINE void llk_unpack_hw_configure(uint32_t cb_a, uint32_t cb_b) {
    cradle::set_source(CRADLE_SRC_A, cb_a, CRADLE_NO_BUFFER, CRADLE_STARTS_UP);
    cradle::set_source(CRADLE_SRC_B, cb_b, CRADLE_NO_BUFFER, CRADLE_STARTS_UP | CRADLE_AFTER_SRC_A);
}

template <auto...>
CRADLE_INLINE void llk_unpack_hw_configure(uint32_t cb) {
    llk_unpack_hw_configure(cb, cb);
}

// Unless they set the shape too, these three do nothing where the two buffers are alike.

template <bool = false, auto shape = ckernel::p_dim_stride_target::IGNORE,
          bool to_from_int8 = false>
CRADLE_INLINE void llk_unpack_reconfig_data_format_srca(uint32_t old_cb, uint32_t cb) {
    cradle::set_source(CRADLE_SRC_A, cb, old_cb, cradle::SOURCE_SETTINGS<shape, to_from_int8>);
}

template <bool = false, auto shape = ckernel::p_dim_stride_target::IGNORE,
          bool to_from_int8 = false>
CRADLE_INLINE void llk_unpack_reconfig_data_format_srcb(uint32_t old_cb, uint32_t cb) {
    cradle::set_source(CRADLE_SRC_B, cb, old_cb, cradle::SOURCE_SETTINGS<shape, to_from_int8>);
}

template <bool = false, auto shape = ckernel::p_dim_stride_target::IGNORE,
          bool to_from_int8 = false>
CRADLE_INLINE void llk_unpack_reconfig_data_format(uint32_t old_a, uint32_t cb_a, uint32_t old_b,
                                                   uint32_t cb_b) {
    constexpr uint32_t sets = cradle::SOURCE_SETTINGS<shape, to_from_int8>;
    cradle::set_source(CRADLE_SRC_A, cb_a, old_a, sets);
    cradle::set_source(CRADLE_SRC_B, cb_b, old_b, sets | CRADLE_AFTER_SRC_A);
}

template <auto... options>
CRADLE_INLINE void llk_unpack_reconfig_data_format_srca(uint32_t cb) {
    llk_unpack_reconfig_data_format_srca<options...>(CRADLE_NO_BUFFER, cb);
}

template <auto... options>
CRADLE_INLINE void llk_unpack_reconfig_data_format_srcb(uint32_t cb) {
    llk_unpack_reconfig_data_format_srcb<options...>(CRADLE_NO_BUFFER, cb);
}

template <auto... options>
CRADLE_INLINE void llk_unpack_reconfig_data_format(uint32_t cb_a, uint32_t cb_b) {
    llk_unpack_reconfig_data_format<options...>(CRADLE_NO_BUFFER, cb_a, CRADLE_NO_BUFFER, cb_b);
}

// One operand

template <cradle::Broadcast broadcast = cradle::Broadcast::NONE, bool = false,
          cradle::Reuse reuse = cradle::Reuse::NONE, bool = false>
CRADLE_INLINE void llk_unpack_A_init(uint32_t transpose_of_faces = 0, uint32_t within_faces = 0,
                                     uint32_t cb = 0) {
    cradle::unpack_init(cradle::ONE_OPERAND<broadcast, reuse>, cb, CRADLE_NO_BUFFER,
                        cradle::transposition(transpose_of_faces, within_faces));
}

template <cradle::Broadcast broadcast = cradle::Broadcast::NONE, bool = false,
          cradle::Reuse reuse = cradle::Reuse::NONE, bool = false>
CRADLE_INLINE void llk_unpack_A(uint32_t cb, uint32_t tile) {
    cradle::unpack(cradle::ONE_OPERAND<broadcast, reuse>, cb, tile);
}

template <auto... options>
CRADLE_INLINE void llk_unpack_A_block(uint32_t cb, uint32_t first, uint32_t tiles) {
    for (uint32_t i = 0; i < tiles; i++)
        llk_unpack_A<options...>(cb, first + i);
}

// Lets the maths thread use a source register, for a transposition in DST.
CRADLE_INLINE void llk_unpack_set_srcb_dummy_valid() {
    cradle::command(CRADLE_COMMAND_UNPACK | cradle::operation(CRADLE_TRANSPOSE_DST));
}

// Two operands

template <cradle::Broadcast broadcast = cradle::Broadcast::NONE>
CRADLE_INLINE void llk_unpack_AB_init(uint32_t cb_a, uint32_t cb_b,
                                      ckernel::Transpose transpose = ckernel::Transpose::None) {
    using enum ckernel::Transpose;
    cradle::unpack_init(cradle::operation(CRADLE_ELTWISE, broadcast), cb_a, cb_b,
                        cradle::transposition(transpose == InterFace || transpose == Both,
                                              transpose == IntraFace || transpose == Both));
}

template <cradle::Broadcast broadcast = cradle::Broadcast::NONE>
CRADLE_INLINE void llk_unpack_AB(uint32_t cb_a, uint32_t cb_b, uint32_t tile_a, uint32_t tile_b,
                                 uint32_t bcast_row_idx = 0) {
    cradle::unpack_pair(cradle::operation(CRADLE_ELTWISE, broadcast), cb_a, cb_b, tile_a, tile_b,
                        broadcast == cradle::Broadcast::ROW ? bcast_row_idx : 0);
}

CRADLE_INLINE void llk_unpack_AB_matmul_init(uint32_t left, uint32_t right, uint32_t transpose = 0,
                                             uint32_t ct_dim = 1, uint32_t rt_dim = 1,
                                             uint32_t kt_dim = 1) {
    cradle::unpack_init(cradle::operation(CRADLE_MATMUL) | cradle::block(ct_dim, rt_dim), left,
                        right,
                        cradle::transposition(transpose, transpose) | kt_dim << CRADLE_DEPTH_SHIFT);
}

CRADLE_INLINE void llk_unpack_AB_matmul(uint32_t left, uint32_t right, uint32_t left_tile,
                                        uint32_t right_tile, uint32_t ct_dim = 1,
                                        uint32_t rt_dim = 1, uint32_t kt_dim = 1) {
    cradle::unpack_pair(cradle::operation(CRADLE_MATMUL) | cradle::block(ct_dim, rt_dim), left,
                        right, left_tile, right_tile, kt_dim);
}

template <ckernel::PoolType pool, ckernel::ReduceDim dim, bool = false>
CRADLE_INLINE void llk_unpack_AB_reduce_init(uint32_t cb, uint32_t scaler) {
    cradle::unpack_init(cradle::reduction<pool, dim>(), cb, scaler);
}

template <ckernel::PoolType pool, ckernel::ReduceDim dim>
CRADLE_INLINE void llk_unpack_AB_reduce(uint32_t cb, uint32_t scaler, uint32_t tile,
                                        uint32_t scaler_tile) {
    cradle::unpack_pair(cradle::reduction<pool, dim>(), cb, scaler, tile, scaler_tile);
}

// Rows

CRADLE_INLINE void llk_unpack_tilize_init(uint32_t cb, uint32_t ct_dim) {
    cradle::unpack_init(cradle::operation(CRADLE_TILIZE), cb, CRADLE_NO_BUFFER,
                        ct_dim << CRADLE_DEPTH_SHIFT);
}

CRADLE_INLINE void llk_unpack_tilize_block(uint32_t cb, uint32_t width, uint32_t first = 0) {
    cradle::unpack_rows(CRADLE_TILIZE, cb, width, cradle::tilize_start(first, width));
}

CRADLE_INLINE void llk_unpack_tilize_uninit(uint32_t cb) {
    cradle::unpack_uninit(CRADLE_TILIZE, cb);
}

// Blackhole heeds the call's reload_srcB, and Wormhole the init's.
#ifdef ARCH_BLACKHOLE
inline constexpr uint32_t CRADLE_RELOAD_BY_INIT = 0, CRADLE_RELOAD_BY_CALL = CRADLE_RELOAD_SRC_B;
#else
inline constexpr uint32_t CRADLE_RELOAD_BY_INIT = CRADLE_RELOAD_SRC_B, CRADLE_RELOAD_BY_CALL = 0;
#endif

// With no `num_faces`, the tile has the buffer's shape.
template <bool neginf_srcA = false, uint32_t reload_srcB = false, auto...>
CRADLE_INLINE void llk_unpack_tilizeA_B_init(uint32_t cb_a, uint32_t cb_b, uint32_t ct_dim,
                                             uint32_t num_faces = 0, uint32_t face_r_dim = 0,
                                             uint32_t /*unpB_face_r_dim*/ = 0) {
    cradle::unpack_init(cradle::operation(CRADLE_TILIZE_PAIR), cb_a, cb_b,
                        (neginf_srcA ? CRADLE_PAD_LOWEST : 0) |
                            (reload_srcB ? CRADLE_RELOAD_BY_INIT : 0) |
                            ct_dim << CRADLE_DEPTH_SHIFT,
                        num_faces ? cradle::shape(face_r_dim, num_faces) : 0);
}

template <bool /*neginf_srcA*/ = false, uint32_t reload_srcB = false, auto...>
CRADLE_INLINE void llk_unpack_tilizeA_B_block(uint32_t cb_a, uint32_t cb_b, uint32_t width,
                                              uint32_t tile_b, uint32_t /*num_faces*/ = 0,
                                              uint32_t /*face_r_dim*/ = 0) {
    const auto &rows = get_local_cb_interface(cb_a), &second = get_local_cb_interface(cb_b);
    for (uint32_t tile = 0; tile < width; tile++)
        cradle::command(CRADLE_COMMAND_UNPACK | cradle::operation(CRADLE_TILIZE_PAIR) |
                            (reload_srcB ? CRADLE_RELOAD_BY_CALL << CRADLE_COLUMNS_SHIFT : 0),
                        cb_a | cb_b << CRADLE_SECOND_BUFFER_SHIFT | width << CRADLE_DEPTH_SHIFT,
                        rows.fifo_rd_ptr, tile, second.fifo_rd_ptr, tile_b * second.fifo_page_size);
}

CRADLE_INLINE void llk_unpack_tilizeA_B_uninit(uint32_t cb) {
    cradle::unpack_uninit(CRADLE_TILIZE_PAIR, cb);
}

CRADLE_INLINE void llk_unpack_untilize_init(uint32_t cb = 0) {
    cradle::unpack_init(cradle::operation(CRADLE_UNTILIZE), cb);
}

CRADLE_INLINE void llk_unpack_untilize(uint32_t cb, uint32_t width) {
    cradle::unpack_rows(CRADLE_UNTILIZE, cb, width, 0);
}

CRADLE_INLINE void llk_unpack_untilize_uninit(uint32_t /*cb*/ = 0) {
    cradle::unpack_uninit(CRADLE_UNTILIZE);
}
