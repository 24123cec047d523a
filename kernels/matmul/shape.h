// The sizes of C = A x B, in tiles, and this core's part of it.
//
// A row of cores shares some rows of A, a column of cores shares some columns of B, and each core
// makes the tiles of C where its two meet. The operands come in blocks, BLOCK_DEPTH deep along K.
// A block always takes the room of the largest, so that it never straddles its buffer's end.
//
//   CB 0   two blocks of A, each rows x depth
//   CB 1   two blocks of B, each depth x columns
//   CB 16  the core's part of C, rows x columns
#pragma once

#include <algorithm>
#include <cstdint>

#include "api/compile_time_args.h"

constexpr uint32_t CB_A = 0, CB_B = 1, CB_C = 16;

constexpr uint32_t K_TILES = get_named_compile_time_arg_val("k_tiles");
constexpr uint32_t N_TILES = get_named_compile_time_arg_val("n_tiles");
constexpr uint32_t BLOCK_DEPTH = get_named_compile_time_arg_val("block_depth");
constexpr uint32_t A_BLOCK_TILES = get_named_compile_time_arg_val("most_rows") * BLOCK_DEPTH;
constexpr uint32_t B_BLOCK_TILES = get_named_compile_time_arg_val("most_columns") * BLOCK_DEPTH;

// Of the block that starts at `k`. The last may be short.
constexpr uint32_t depth_at(uint32_t k) {
    return std::min(BLOCK_DEPTH, K_TILES - k);
}

// A rectangle of a matrix.
struct Block {
    uint32_t row, rows;
    uint32_t column, columns;

    constexpr uint32_t tiles() const { return rows * columns; }
};

// Runtime arguments 0 to 3 of every kernel. It is empty if C has fewer tiles than the grid cores.
inline Block own_part() {
    return {get_arg_val<uint32_t>(0), get_arg_val<uint32_t>(1), get_arg_val<uint32_t>(2),
            get_arg_val<uint32_t>(3)};
}
