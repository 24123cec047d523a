// Arithmetic and comparisons between two tiles of DST.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_BINARY(add_binary_tile, ADD_BINARY)
CRADLE_SFPU_DEFINE_BINARY(sub_binary_tile, SUB_BINARY)
CRADLE_SFPU_DEFINE_BINARY(rsub_binary_tile, RSUB_BINARY)
CRADLE_SFPU_DEFINE_BINARY(mul_binary_tile, MUL_BINARY)
CRADLE_SFPU_DEFINE_BINARY(div_binary_tile, DIV_BINARY)
CRADLE_SFPU_DEFINE_BINARY(power_binary_tile, POWER_BINARY)
CRADLE_SFPU_DEFINE_BINARY(eq_binary_tile, EQ_BINARY)
CRADLE_SFPU_DEFINE_BINARY(ne_binary_tile, NE_BINARY)
CRADLE_SFPU_DEFINE_BINARY(lt_binary_tile, LT_BINARY)
CRADLE_SFPU_DEFINE_BINARY(le_binary_tile, LE_BINARY)
CRADLE_SFPU_DEFINE_BINARY(gt_binary_tile, GT_BINARY)
CRADLE_SFPU_DEFINE_BINARY(ge_binary_tile, GE_BINARY)

} // namespace ckernel
