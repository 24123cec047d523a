// Shifting a tile of integers by another.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(binary_shift_tile_init, BINARY_LEFT_SHIFT)
CRADLE_SFPU_DEFINE_INTEGER(binary_left_shift_tile, BINARY_LEFT_SHIFT, format == DataFormat::UInt16)
CRADLE_SFPU_DEFINE_INTEGER(binary_right_shift_tile, BINARY_RIGHT_SHIFT,
                           format == DataFormat::UInt16)
CRADLE_SFPU_DEFINE_INTEGER(binary_logical_right_shift_tile, BINARY_LOGICAL_RIGHT_SHIFT,
                           format == DataFormat::UInt16)

} // namespace ckernel
