// Multiplying tiles of integers.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

template <DataFormat format>
CRADLE_INLINE void mul_int_tile_init() {
    MATH(CRADLE_SFPU_POST_INIT(
        cradle::sfpu_integer_op<format>(CRADLE_SFPU_MUL_INT, format == DataFormat::UInt16)));
}

CRADLE_SFPU_DEFINE_INTEGER(mul_int_tile, MUL_INT, format == DataFormat::UInt16)

} // namespace ckernel
