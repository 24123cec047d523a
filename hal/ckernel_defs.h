// The compute library's names for a tile's sizes and for the RISCs of a core.
#pragma once

#include "llk_defs.h"
#include "tt-metalium/constants.hpp"

namespace ckernel {

using tt::constants::FACE_HEIGHT;
using tt::constants::FACE_WIDTH;
using tt::constants::TILE_HEIGHT;
using tt::constants::TILE_WIDTH;

inline constexpr uint32_t FACE_R_DIM = FACE_HEIGHT;
inline constexpr uint32_t FACE_C_DIM = FACE_WIDTH;
inline constexpr uint32_t FACE_SIZE = tt::constants::FACE_HW;
inline constexpr uint32_t TILE_R_DIM = TILE_HEIGHT;
inline constexpr uint32_t TILE_C_DIM = TILE_WIDTH;
inline constexpr uint32_t TILE_NUM_FACES = tt::constants::TILE_HW / FACE_SIZE;

enum ThreadId { BriscThreadId, UnpackThreadId, MathThreadId, PackThreadId };

} // namespace ckernel
