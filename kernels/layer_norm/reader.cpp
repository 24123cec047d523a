// Makes the reductions' scaler in CB 1, and reads gamma into CB 2 and beta into CB 3. Then reads
// this core's rows of tiles into CB 0, a whole row at a time.
//
// Compile-time arguments: the tiles in a row. Runtime: the first row, and how many. Tensors: the
// input, gamma and beta, all of bfloat16.
#include "../common/l1.h"
#include "../common/tensors.h"
#include "../common/tile.h"

namespace {

constexpr uint32_t ROW_TILES = get_compile_time_arg_val(0);
constexpr uint32_t CB_INPUT = 0, CB_SCALER = 1, CB_GAMMA = 2, CB_BETA = 3;
constexpr uint32_t ONE = 0x3F800000; // in float32

void push_ones() {
    cb_reserve_back(CB_SCALER, 1);
    auto *values = l1_pointer<uint32_t>(get_write_ptr(CB_SCALER));
    for (uint32_t i = 0; i < TILE_SIDE * TILE_SIDE; ++i)
        values[i] = ONE;
    cb_push_back(CB_SCALER, 1);
}

template <typename Tensor>
void push_row(uint32_t cb, const Tensor &source, uint32_t row) {
    cb_reserve_back(cb, ROW_TILES);
    const uint32_t tiles = get_write_ptr(cb);
    for (uint32_t tile = 0; tile < ROW_TILES; ++tile)
        noc_async_read_page(row * ROW_TILES + tile, source, tiles + tile * Bfloat16Tile::BYTES);
    noc_async_read_barrier();
    cb_push_back(cb, ROW_TILES);
}

} // namespace

void kernel_main() {
    const uint32_t first = get_arg_val<uint32_t>(0);
    const uint32_t count = get_arg_val<uint32_t>(1);
    push_ones();
    push_row(CB_GAMMA, tensor<1, 1>(), 0);
    push_row(CB_BETA, tensor<1, 2>(), 0);
    for (uint32_t row = first; row < first + count; ++row)
        push_row(CB_INPUT, tensor<1, 0>(), row);
}
