// The layer norm of each row: (x - mean) / sqrt(variance + epsilon) * gamma + beta. The variance is
// taken of the centred row, so that a large mean cancels nothing. The tensors are bfloat16, and all
// between is float32.
//
// Compile-time arguments: the width in elements. Runtime: the number of rows of tiles.
//
// lint: -DKERNEL_COMPILE_TIME_ARGS=96
#include "api/compute/bcast.h"
#include "api/compute/eltwise_binary.h"
#include "api/compute/eltwise_unary/binop_with_scalar.h"
#include "api/compute/eltwise_unary/rsqrt.h"
#include "api/compute/reduce.h"

namespace {

constexpr uint32_t WIDTH = get_compile_time_arg_val(0), ROW_TILES = WIDTH / 32;
static_assert(WIDTH % 32 == 0, "padding would count towards the mean");
constexpr uint32_t PER_ELEMENT = __builtin_bit_cast(uint32_t, 1.0F / WIDTH);
constexpr uint32_t EPSILON = __builtin_bit_cast(uint32_t, 1e-5F);

constexpr uint32_t CB_INPUT = 0;              // whole rows of tiles
constexpr uint32_t CB_SCALER = 1;             // one tile, of ones
constexpr uint32_t CB_GAMMA = 2, CB_BETA = 3; // a value for each column, in the first row
constexpr uint32_t CB_STATISTIC = 4; // one tile, with a value for each row in its first column
constexpr uint32_t CB_CENTRED = 5, CB_WORK = 6, CB_SCALED = 7; // a row of tiles each
constexpr uint32_t CB_OUTPUT = 16;

void use_formats(uint32_t left, uint32_t right, uint32_t result) {
    reconfig_data_format(left, right);
    pack_reconfig_data_format(result);
}

// Pushes so many tiles, each of which `compute` leaves in DST 0.
template <typename Compute>
void push_tiles(uint32_t cb, uint32_t count, Compute compute) {
    for (uint32_t tile = 0; tile < count; ++tile) {
        tile_regs_acquire();
        compute(tile);
        tile_regs_commit();
        cb_reserve_back(cb, 1);
        tile_regs_wait();
        pack_tile(0, cb);
        tile_regs_release();
        cb_push_back(cb, 1);
    }
}

// Takes the means of the row of tiles at the front of `from`, and leaves it there.
template <typename Finish>
void push_means(uint32_t from, Finish finish) {
    cb_wait_front(from, ROW_TILES);
    use_formats(from, CB_SCALER, CB_STATISTIC);
    reduce_init<PoolType::SUM, ReduceDim::REDUCE_ROW>(from, CB_SCALER, CB_STATISTIC);
    push_tiles(CB_STATISTIC, 1, [&](uint32_t) {
        for (uint32_t tile = 0; tile < ROW_TILES; ++tile)
            reduce_tile<PoolType::SUM, ReduceDim::REDUCE_ROW>(from, CB_SCALER, tile, 0, 0);
        binop_with_scalar_tile_init();
        mul_unary_tile(0, PER_ELEMENT);
        finish();
    });
    reduce_uninit();
}

void centre() {
    push_means(CB_INPUT, [] {});
    cb_wait_front(CB_STATISTIC, 1);
    use_formats(CB_INPUT, CB_STATISTIC, CB_CENTRED);
    sub_bcast_cols_init_short(CB_INPUT, CB_STATISTIC);
    push_tiles(CB_CENTRED, ROW_TILES,
               [](uint32_t tile) { sub_tiles_bcast_cols(CB_INPUT, CB_STATISTIC, tile, 0, 0); });
    cb_pop_front(CB_STATISTIC, 1);
    cb_pop_front(CB_INPUT, ROW_TILES);
}

void find_reciprocal_deviations() {
    cb_wait_front(CB_CENTRED, ROW_TILES);
    use_formats(CB_CENTRED, CB_CENTRED, CB_WORK);
    mul_tiles_init(CB_CENTRED, CB_CENTRED);
    push_tiles(CB_WORK, ROW_TILES,
               [](uint32_t tile) { mul_tiles(CB_CENTRED, CB_CENTRED, tile, tile, 0); });
    push_means(CB_WORK, [] {
        add_unary_tile(0, EPSILON);
        rsqrt_tile_init();
        rsqrt_tile(0);
    });
    cb_pop_front(CB_WORK, ROW_TILES);
}

void normalize() {
    cb_wait_front(CB_STATISTIC, 1);
    use_formats(CB_CENTRED, CB_STATISTIC, CB_WORK);
    mul_bcast_cols_init_short(CB_CENTRED, CB_STATISTIC);
    push_tiles(CB_WORK, ROW_TILES,
               [](uint32_t tile) { mul_tiles_bcast_cols(CB_CENTRED, CB_STATISTIC, tile, 0, 0); });
    cb_pop_front(CB_STATISTIC, 1);
    cb_pop_front(CB_CENTRED, ROW_TILES);
}

void scale() {
    cb_wait_front(CB_WORK, ROW_TILES);
    use_formats(CB_WORK, CB_GAMMA, CB_SCALED);
    mul_bcast_rows_init_short(CB_WORK, CB_GAMMA);
    push_tiles(CB_SCALED, ROW_TILES,
               [](uint32_t tile) { mul_tiles_bcast_rows(CB_WORK, CB_GAMMA, tile, tile, 0); });
    cb_pop_front(CB_WORK, ROW_TILES);
}

void shift() {
    cb_wait_front(CB_SCALED, ROW_TILES);
    use_formats(CB_SCALED, CB_BETA, CB_OUTPUT);
    add_bcast_rows_init_short(CB_SCALED, CB_BETA);
    push_tiles(CB_OUTPUT, ROW_TILES,
               [](uint32_t tile) { add_tiles_bcast_rows(CB_SCALED, CB_BETA, tile, tile, 0); });
    cb_pop_front(CB_SCALED, ROW_TILES);
}

} // namespace

void kernel_main() {
    const uint32_t rows = get_arg_val<uint32_t>(0);
    compute_kernel_hw_startup(CB_INPUT, CB_SCALER, CB_STATISTIC);
    cb_wait_front(CB_SCALER, 1);
    cb_wait_front(CB_GAMMA, ROW_TILES);
    cb_wait_front(CB_BETA, ROW_TILES);
    for (uint32_t row = 0; row < rows; ++row) {
        centre();
        find_reciprocal_deviations();
        normalize();
        scale();
        shift();
    }
    cb_pop_front(CB_BETA, ROW_TILES);
    cb_pop_front(CB_GAMMA, ROW_TILES);
    cb_pop_front(CB_SCALER, 1);
}
