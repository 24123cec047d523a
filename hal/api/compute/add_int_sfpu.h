// Adding tiles of integers.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(add_int_tile_init, ADD_INT)
CRADLE_SFPU_DEFINE_INTEGER(add_int_tile, ADD_INT, format == DataFormat::UInt16)

} // namespace ckernel
