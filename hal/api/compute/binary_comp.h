// Comparing tiles of integers.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INTEGER(lt_int_tile, LT_INT, format != DataFormat::Int32)
CRADLE_SFPU_DEFINE_INTEGER(le_int_tile, LE_INT, format != DataFormat::Int32)
CRADLE_SFPU_DEFINE_INTEGER(gt_int_tile, GT_INT, format != DataFormat::Int32)
CRADLE_SFPU_DEFINE_INTEGER(ge_int_tile, GE_INT, format != DataFormat::Int32)

template <DataFormat format>
CRADLE_INLINE void lt_int_tile_init() {
    MATH(CRADLE_SFPU_POST_INIT(cradle::sfpu_integer_op<format>(CRADLE_SFPU_LT_INT, false)));
}

template <DataFormat format>
CRADLE_INLINE void le_int_tile_init() {
    MATH(CRADLE_SFPU_POST_INIT(cradle::sfpu_integer_op<format>(CRADLE_SFPU_LE_INT, false)));
}

template <DataFormat format>
CRADLE_INLINE void gt_int_tile_init() {
    MATH(CRADLE_SFPU_POST_INIT(cradle::sfpu_integer_op<format>(CRADLE_SFPU_GT_INT, false)));
}

template <DataFormat format>
CRADLE_INLINE void ge_int_tile_init() {
    MATH(CRADLE_SFPU_POST_INIT(cradle::sfpu_integer_op<format>(CRADLE_SFPU_GE_INT, false)));
}

// Their older names.
CRADLE_SFPU_DEFINE_BINARY(lt_int32_tile, LT_INT)
CRADLE_SFPU_DEFINE_BINARY(le_int32_tile, LE_INT)
CRADLE_SFPU_DEFINE_BINARY(gt_int32_tile, GT_INT)
CRADLE_SFPU_DEFINE_BINARY(ge_int32_tile, GE_INT)

} // namespace ckernel
