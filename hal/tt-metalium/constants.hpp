// The sizes of a full tile and of its faces, in elements unless the name gives a format.
#pragma once

#include <cstdint>

namespace tt::constants {

inline constexpr uint32_t FACE_HEIGHT = 16;
inline constexpr uint32_t FACE_WIDTH = 16;
inline constexpr uint32_t FACE_HW = FACE_HEIGHT * FACE_WIDTH;

inline constexpr uint32_t TILE_HEIGHT = 2 * FACE_HEIGHT;
inline constexpr uint32_t TILE_WIDTH = 2 * FACE_WIDTH;
inline constexpr uint32_t TILE_HW = TILE_HEIGHT * TILE_WIDTH;

// Bytes: an exponent for each row of a face, then the elements.
inline constexpr uint32_t BFLOAT8_B_TILE_HW = TILE_HW / FACE_WIDTH + TILE_HW;
inline constexpr uint32_t BFLOAT4_B_TILE_HW = TILE_HW / FACE_WIDTH + TILE_HW / 2;

} // namespace tt::constants
