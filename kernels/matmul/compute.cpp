// Multiplies each block of A by its block of B, in subblocks that fit DST. The partial sums stay in
// the output's buffer, where the packer adds each product after the first.
#include "api/compute/matmul.h"
#include "shape.h"

namespace {

// Half of DST holds eight tiles, or four of 32 bits.
constexpr uint32_t SUBBLOCK_ROWS = 2;
constexpr uint32_t SUBBLOCK_COLUMNS = DST_ACCUM_MODE ? 2 : 4;

// `sub` is counted from the corner of the core's part, which is `width` tiles wide.
void multiply(Block sub, uint32_t width, uint32_t depth) {
    matmul_block_init(CB_A, CB_B, /*transpose=*/false, sub.columns, sub.rows, depth);
    tile_regs_acquire();
    for (uint32_t k = 0; k < depth; ++k)
        matmul_block(CB_A, CB_B, sub.row * depth + k, k * width + sub.column, /*idst=*/0,
                     /*transpose=*/false, sub.columns, sub.rows, depth);
    tile_regs_commit();
}

void pack(Block sub, uint32_t width) {
    tile_regs_wait();
    uint32_t dst = 0;
    for (uint32_t row = sub.row; row < sub.row + sub.rows; ++row) {
        for (uint32_t column = sub.column; column < sub.column + sub.columns; ++column)
            pack_tile</*out_of_order=*/true>(dst++, CB_C, row * width + column);
    }
    tile_regs_release();
}

void multiply_blocks(Block part, uint32_t depth) {
    cb_wait_front(CB_A, A_BLOCK_TILES);
    cb_wait_front(CB_B, B_BLOCK_TILES);
    for (uint32_t row = 0; row < part.rows; row += SUBBLOCK_ROWS) {
        for (uint32_t column = 0; column < part.columns; column += SUBBLOCK_COLUMNS) {
            const Block sub = {row, std::min(SUBBLOCK_ROWS, part.rows - row), column,
                               std::min(SUBBLOCK_COLUMNS, part.columns - column)};
            multiply(sub, part.columns, depth);
            pack(sub, part.columns);
        }
    }
    cb_pop_front(CB_A, A_BLOCK_TILES);
    cb_pop_front(CB_B, B_BLOCK_TILES);
}

} // namespace

void kernel_main() {
    const Block part = own_part();
    if (part.tiles() == 0)
        return;
    compute_kernel_hw_startup<SrcOrder::Reverse>(CB_A, CB_B, CB_C);
    cb_reserve_back(CB_C, part.tiles());
    for (uint32_t k = 0; k < K_TILES; k += BLOCK_DEPTH) {
        pack_reconfig_l1_acc(k > 0);
        multiply_blocks(part, depth_at(k));
    }
    pack_reconfig_l1_acc(false);
    cb_push_back(CB_C, part.tiles());
}
