// A 32x32 tile in memory: four row-major 16x16 faces, which are themselves in row-major order.
#pragma once

#include <cstdint>

constexpr uint32_t TILE_SIDE = 32;
constexpr uint32_t FACE_SIDE = 16;

template <uint32_t ElementBytes>
struct TileOf {
    static constexpr uint32_t FACE_ROW_BYTES = FACE_SIDE * ElementBytes;
    static constexpr uint32_t FACE_BYTES = FACE_SIDE * FACE_ROW_BYTES;
    static constexpr uint32_t BYTES = TILE_SIDE * TILE_SIDE * ElementBytes;

    // Where a row's left half lies. Its right half is FACE_BYTES further on.
    static constexpr uint32_t row_offset(uint32_t row) {
        return row / FACE_SIDE * 2 * FACE_BYTES + row % FACE_SIDE * FACE_ROW_BYTES;
    }
};

using Bfloat16Tile = TileOf<2>;
using Float32Tile = TileOf<4>;
