// Reads this core's rows of tiles into CB 0, a whole row at a time, and makes the reductions'
// scaler in CB 1. The columns past the tensor's width are masked: whatever they held becomes the
// lowest number, which no maximum picks and whose exponential is zero.
//
// Compile-time arguments: the width in elements. Runtime: the first row, and how many. Tensors: the
// input, of bfloat16.
#include "../common/l1.h"
#include "../common/tensors.h"
#include "../common/tile.h"
#include "../common/work.h"

namespace {

constexpr uint32_t WIDTH = get_compile_time_arg_val(0);
constexpr uint32_t ROW_TILES = divide_up(WIDTH, TILE_SIDE);
constexpr uint32_t CB_INPUT = 0, CB_SCALER = 1;
constexpr uint32_t ONE = 0x3F800000; // in float32
constexpr uint16_t LOWEST = 0xFF7F;  // in bfloat16

// A reduction multiplies by the first row of each face.
void push_scaler() {
    cb_reserve_back(CB_SCALER, 1);
    const uint32_t tile = get_write_ptr(CB_SCALER);
    async_zero(tile, Float32Tile::BYTES);
    noc_async_read_barrier();
    for (uint32_t face = 0; face < Float32Tile::BYTES; face += Float32Tile::FACE_BYTES) {
        for (uint32_t column = 0; column < FACE_SIDE; ++column)
            l1_pointer<uint32_t>(tile + face)[column] = ONE;
    }
    cb_push_back(CB_SCALER, 1);
}

void mask_columns_from(uint32_t first, uint32_t tile) {
    for (uint32_t column = first; column < TILE_SIDE; ++column) {
        const uint32_t half = tile + column / FACE_SIDE * Bfloat16Tile::FACE_BYTES;
        for (uint32_t row = 0; row < TILE_SIDE; ++row)
            l1_pointer<uint16_t>(half + Bfloat16Tile::row_offset(row))[column % FACE_SIDE] = LOWEST;
    }
}

void push_row(uint32_t row) {
    const auto input = tensor<1, 0>();
    cb_reserve_back(CB_INPUT, ROW_TILES);
    const uint32_t tiles = get_write_ptr(CB_INPUT);
    for (uint32_t tile = 0; tile < ROW_TILES; ++tile)
        noc_async_read_page(row * ROW_TILES + tile, input, tiles + tile * Bfloat16Tile::BYTES);
    noc_async_read_barrier();
    if constexpr (WIDTH % TILE_SIDE != 0)
        mask_columns_from(WIDTH % TILE_SIDE, tiles + (ROW_TILES - 1) * Bfloat16Tile::BYTES);
    cb_push_back(CB_INPUT, ROW_TILES);
}

} // namespace

void kernel_main() {
    const uint32_t first = get_arg_val<uint32_t>(0);
    const uint32_t count = get_arg_val<uint32_t>(1);
    push_scaler();
    for (uint32_t row = first; row < first + count; ++row)
        push_row(row);
}
