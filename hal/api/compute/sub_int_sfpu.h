// Subtracting tiles of integers.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(sub_int_tile_init, SUB_INT)
CRADLE_SFPU_DEFINE_INIT(rsub_int_tile_init, RSUB_INT)
CRADLE_SFPU_DEFINE_INTEGER(sub_int_tile, SUB_INT, format == DataFormat::UInt16)
CRADLE_SFPU_DEFINE_INTEGER(rsub_int_tile, RSUB_INT, format == DataFormat::UInt16)

} // namespace ckernel
