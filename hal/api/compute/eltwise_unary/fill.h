// Filling a tile with one value.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(fill_tile_init, FILL)

CRADLE_INLINE void fill_tile(uint32_t idst, float value) {
    CRADLE_SFPU(FILL, idst, __builtin_bit_cast(uint32_t, value));
}

CRADLE_INLINE void fill_tile_bitcast(uint32_t idst, uint32_t bits) {
    CRADLE_SFPU(FILL, idst, bits);
}

template <DataFormat format>
CRADLE_INLINE void fill_tile_int(uint32_t idst, uint32_t value) {
    MATH(CRADLE_SFPU_POST(cradle::sfpu_integer_op<format>(CRADLE_SFPU_FILL_INT, false), idst,
                          format == DataFormat::UInt16 ? value & UINT16_MAX : value));
}

} // namespace ckernel
