// The softmax of each row: exp(x - max) / sum(exp(x - max)). With the maximum taken off, no
// exponential can overflow. The input and the output are bfloat16. All between is float32, because
// a reduction cuts its sum to the operands' precision after every tile.
//
// Compile-time arguments: the tiles in a row. Runtime: the number of rows of tiles.
#include "api/compute/bcast.h"
#include "api/compute/eltwise_unary/exp.h"
#include "api/compute/eltwise_unary/recip.h"
#include "api/compute/reduce.h"

namespace {

constexpr uint32_t ROW_TILES = get_compile_time_arg_val(0);

constexpr uint32_t CB_INPUT = 0;        // whole rows of tiles
constexpr uint32_t CB_SCALER = 1;       // one tile, of ones
constexpr uint32_t CB_EXPONENTIALS = 2; // one row of tiles
constexpr uint32_t CB_MAXIMA = 3;       // one tile, with a value for each row in its first column
constexpr uint32_t CB_RECIPROCALS = 4;  // likewise
constexpr uint32_t CB_OUTPUT = 16;

// Pushes the tile that `compute` leaves in DST 0.
template <typename Compute>
void push_tile(uint32_t cb, Compute compute) {
    tile_regs_acquire();
    compute();
    tile_regs_commit();
    cb_reserve_back(cb, 1);
    tile_regs_wait();
    pack_tile(0, cb);
    tile_regs_release();
    cb_push_back(cb, 1);
}

// Reduces the row of tiles at the front of `from`, and leaves it there.
template <PoolType Pool, typename Finish>
void reduce_rows(uint32_t from, uint32_t to, Finish finish) {
    cb_wait_front(from, ROW_TILES);
    reconfig_data_format_srca(from);
    reduce_init<Pool, ReduceDim::REDUCE_ROW>(from, CB_SCALER, to);
    push_tile(to, [&] {
        for (uint32_t tile = 0; tile < ROW_TILES; ++tile)
            reduce_tile<Pool, ReduceDim::REDUCE_ROW>(from, CB_SCALER, tile, 0, 0);
        finish();
    });
    reduce_uninit();
}

void exponentiate() {
    pack_reconfig_data_format(CB_MAXIMA);
    reduce_rows<PoolType::MAX>(CB_INPUT, CB_MAXIMA, [] {});
    cb_wait_front(CB_MAXIMA, 1);
    sub_bcast_cols_init_short(CB_INPUT, CB_MAXIMA);
    exp_tile_init();
    for (uint32_t tile = 0; tile < ROW_TILES; ++tile) {
        push_tile(CB_EXPONENTIALS, [&] {
            sub_tiles_bcast_cols(CB_INPUT, CB_MAXIMA, tile, 0, 0);
            exp_tile(0);
        });
    }
    cb_pop_front(CB_MAXIMA, 1);
    cb_pop_front(CB_INPUT, ROW_TILES);
}

void normalize() {
    reduce_rows<PoolType::SUM>(CB_EXPONENTIALS, CB_RECIPROCALS, [] {
        recip_tile_init();
        recip_tile(0);
    });
    cb_wait_front(CB_RECIPROCALS, 1);
    pack_reconfig_data_format(CB_OUTPUT);
    mul_bcast_cols_init_short(CB_EXPONENTIALS, CB_RECIPROCALS);
    for (uint32_t tile = 0; tile < ROW_TILES; ++tile)
        push_tile(CB_OUTPUT,
                  [&] { mul_tiles_bcast_cols(CB_EXPONENTIALS, CB_RECIPROCALS, tile, 0, 0); });
    cb_pop_front(CB_RECIPROCALS, 1);
    cb_pop_front(CB_EXPONENTIALS, ROW_TILES);
}

} // namespace

void kernel_main() {
    const uint32_t rows = get_arg_val<uint32_t>(0);
    compute_kernel_hw_startup(CB_INPUT, CB_SCALER, CB_OUTPUT);
    cb_wait_front(CB_SCALER, 1);
    for (uint32_t row = 0; row < rows; ++row) {
        exponentiate();
        normalize();
    }
    cb_pop_front(CB_SCALER, 1);
}
