// One scenario for each operation. tests/e2e/test_compute.py has what they should give.
// lint: -DSCENARIO=copy
#define REDUCE_OP PoolType::MAX
#define REDUCE_DIM ReduceDim::REDUCE_COL

#include "api/compute/eltwise_unary/typecast.h"
#include "api/compute/experimental/fast_untilize.h"
#include "api/compute/experimental/indexer_mul_custom.h"
#include "api/compute/reduce_custom.h"
#include "api/compute/transpose_wh_dest.h"
#include "api/compute/untilize.h"
#include "sections.h"

void copy() {
    init_sfpu(A, OUT);
    move(A, OUT);
}

void copy_through_whole_dst() {
    constexpr uint32_t tiles = DST_ACCUM_MODE ? 8 : 16;
    init_sfpu(A, OUT);
    for (int section = 0; section < 2; section++) {
        const Front a(A, tiles);
        tile_regs_acquire();
        copy_block_matmul_partials(A, 0, 0, tiles);
        emit(OUT, tiles);
    }
}

void add_subtract_multiply() {
    binary_op_init_common(A, B, OUT);
    const Front a(A), b(B);
    tile_regs_acquire();
    add_tiles_init(A, B);
    add_tiles(A, B, 0, 0, 0);
    add_tiles(A, B, 0, 0, 0); // replaces the first
    sub_tiles_init(A, B, true);
    sub_tiles(A, B, 0, 0, 1);
    sub_tiles(A, B, 0, 0, 1); // is added to the first
    mul_tiles_init(A, B);
    mul_tiles(A, B, 0, 0, 2);
    emit(OUT, 3);
}

void broadcast() {
    init_bcast<ELWADD, BroadcastType::ROW>(A, B, OUT);
    const Front a(A), b(B);
    tile_regs_acquire();
    add_tiles_bcast_rows(A, B, 0, 0, 0, 19);
    sub_bcast_cols_init_short(A, B);
    sub_tiles_bcast<BroadcastType::COL>(A, B, 0, 0, 1);
    mul_tiles_bcast_scalar_init_short(A, B);
    mul_tiles_bcast_scalar(A, B, 0, 0, 2);
    emit(OUT, 3);
}

#ifdef ARCH_BLACKHOLE
void accumulate_weighted() {
    binary_op_init_common(A, B, OUT);
    const Front a(A, 2), b(B);
    mul_bcast_cols_init_short_custom(A, B);
    tile_regs_acquire();
    for (int head = 0; head < 2; head++)
        mul_tiles_bcast_cols_custom(A, B, 0, 0, 0, 2);
    emit(OUT, 2);
}
#endif

void broadcast_alone() {
    const Front a(A);
    unary_bcast_init<BroadcastType::ROW>(A, OUT);
    tile_regs_acquire();
    unary_bcast<BroadcastType::ROW>(A, 0, 0);
    reconfigure_unary_bcast<BroadcastType::ROW, BroadcastType::COL>(A, A, OUT, OUT);
    unary_bcast<BroadcastType::COL>(A, 0, 1);
    emit(OUT, 2);
}

void reuse_dst() {
    using enum EltwiseBinaryReuseDestType;
    init_sfpu(A, OUT);
    const Front a(A), b(B);
    tile_regs_acquire();
    copy_tile(A, 0, 0);
    binary_dest_reuse_tiles_init<ELWMUL, DEST_TO_SRCA>(B);
    binary_dest_reuse_tiles<ELWMUL, DEST_TO_SRCA>(B, 0, 0);
    binary_dest_reuse_tiles_init<ELWSUB, DEST_TO_SRCB>(A);
    binary_dest_reuse_tiles<ELWSUB, DEST_TO_SRCB>(A, 0, 0);
    emit(OUT);
}

template <uint32_t rows, uint32_t depth, uint32_t columns, bool transpose = false>
void multiply_block() {
    compute_kernel_hw_startup<SrcOrder::Reverse>(A, B, OUT);
    matmul_block_init(A, B, transpose, columns, rows, depth);
    const Front a(A, rows * depth), b(B, depth * columns);
    tile_regs_acquire();
    for (uint32_t k = 0; k < depth; k++)
        matmul_block(A, B, k, k * columns, 0, transpose, columns, rows, depth);
    emit(OUT, rows * columns);
}

template <PoolType pool, ReduceDim dim>
void reduce_two() {
    compute_kernel_hw_startup(A, B, OUT);
    reduce_init<pool, dim>(A, B, OUT);
    const Front a(A, 2), scaler(B);
    tile_regs_acquire();
    reduce_tile<pool, dim>(A, B, 0, 0, 0);
    reduce_tile<pool, dim>(A, B, 1, 0, 0);
    emit(OUT);
    reduce_uninit();
}

void reduce_block() {
    compute_kernel_hw_startup(A, B, OUT);
    reduce_block_max_row_init<2>(OUT);
    const Front a(A, 2), scaler(B);
    tile_regs_acquire();
    reduce_block_max_row<2>(A, B, 0, 0);
    emit(OUT);
    reduce_block_max_row_uninit(A);
}

void cast_to_uint16() {
    constexpr auto FROM = static_cast<uint32_t>(get_dataformat(A));
    constexpr auto TO = static_cast<uint32_t>(DataFormat::UInt16);
    init_sfpu(A, OUT);
    const Front a(A);
    tile_regs_acquire();
    copy_tile(A, 0, 0);
    typecast_tile_init<FROM, TO>();
    typecast_tile<FROM, TO>(0);
    emit(OUT);
}

void transpose() {
    transpose_wh_init(A, OUT);
    const Front a(A);
    tile_regs_acquire();
    transpose_wh_tile(A, 0, 0);
    emit(OUT);
}

void transpose_in_dst() {
    init_sfpu(A, OUT);
    const Front a(A);
    tile_regs_acquire();
    copy_tile(A, 0, 0);
    transpose_wh_dest_init_short<DST_ACCUM_MODE>();
    transpose_wh_dest<DST_ACCUM_MODE>(0);
    emit(OUT);
}

constexpr uint32_t WIDTH = 6;

// Two bands, the second by its tile's index.
template <bool fast>
void tilize() {
    compute_kernel_hw_startup(A, OUT);
    fast ? fast_tilize_init(A, WIDTH, OUT) : tilize_init(A, WIDTH, OUT);
    const Front a(A, 2 * WIDTH);
    cb_reserve_back(OUT, 2 * WIDTH);
    for (uint32_t first = 0; first < 2 * WIDTH; first += WIDTH)
        fast ? fast_tilize_block(A, WIDTH, OUT, first, first)
             : tilize_block(A, WIDTH, OUT, first, first);
    cb_push_back(OUT, 2 * WIDTH);
    fast ? fast_tilize_uninit(A, OUT, WIDTH) : tilize_uninit(A, OUT);
}

// A pooling: the maxima of the columns of nine rows, two tiles wide.
void tilize_and_reduce() {
    tilizeA_B_reduce_init(A, B, 2, OUT, 2, 9);
    pack_untilize_dest_init<2>(OUT, 1, 2);
    const Front a(A), scaler(B);
    tile_regs_acquire();
    unpack_tilizeA_B_block(A, B, 2, 0);
    reduce_tile_math(0, 2);
    reduce_tile_math(1, 2);
    tile_regs_commit();
    cb_reserve_back(OUT, 1);
    tile_regs_wait();
    pack_untilize_dest<2>(OUT);
    tile_regs_release();
    cb_push_back(OUT, 1);
}

void untilize_by_unpacker() {
    compute_kernel_hw_startup(A, OUT);
    untilize_init(A);
    const Front a(A, WIDTH);
    cb_reserve_back(OUT, WIDTH);
    untilize_block<2>(A, WIDTH, OUT);
    cb_push_back(OUT, WIDTH);
    untilize_uninit(A);
}

void untilize_by_packer() {
    compute_kernel_hw_startup(A, OUT);
    pack_untilize_init<2, WIDTH>(A, OUT);
    cb_reserve_back(OUT, WIDTH);
    for (uint32_t block = 0; block < WIDTH / 2; block++) {
        const Front a(A, 2);
        pack_untilize_block<2, WIDTH>(A, 1, OUT, block);
    }
    cb_push_back(OUT, WIDTH);
    pack_untilize_uninit(OUT);
}

void untilize_fast() {
    compute_kernel_hw_startup(A, OUT);
    fast_untilize_init<WIDTH>(A, OUT);
    const Front a(A, WIDTH);
    cb_reserve_back(OUT, WIDTH);
    fast_untilize_block<WIDTH>(A, OUT);
    cb_push_back(OUT, WIDTH);
    fast_untilize_uninit<WIDTH>(OUT);
}

// Copies a tile, and lets `pack` fill one page from it.
ALWI void pack_one(auto pack) {
    const Front a(A);
    acquire_dst();
    copy_tile(A, 0, 0);
    cb_reserve_back(OUT, 1);
    pack();
    release_dst();
    cb_push_back(OUT, 1);
}

void untilize_eight_columns() {
    init_sfpu(A, OUT);
    pack_untilize_dest_init<1, 1, true, 8>(OUT);
    pack_one([] { pack_untilize_dest<1, 1, false, true, 8>(OUT); });
}

void pack_twenty_rows() {
    init_sfpu(A, OUT);
    pack_rows_init(20);
    pack_one([] { pack_rows(0, OUT); });
}

void clamp_and_accumulate() {
    init_sfpu(A, OUT);
    pack_one([] {
        pack_relu_config(ReluConfig::max_threshold(0x4000)); // 2
        pack_tile<true>(0, OUT, 0);
        pack_relu_config(ReluConfig::none());
        pack_reconfig_l1_acc(1);
        pack_tile<true>(0, OUT, 0);
    });
}

void change_formats() {
    init_sfpu(A, OUT);
    move(A, OUT);
    copy_tile_to_dst_init_short_with_dt(A, B);
    pack_reconfig_data_format(OUT, SECOND_OUT);
    move(B, SECOND_OUT);
}

void kernel_main() {
    SCENARIO();
}
