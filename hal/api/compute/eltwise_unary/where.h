// Choosing between two tiles by a third, which comes first.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(where_tile_init, WHERE)

template <DataFormat>
CRADLE_INLINE void where_tile(uint32_t condition, uint32_t if_true, uint32_t if_false,
                              uint32_t odst) {
    CRADLE_SFPU(WHERE, condition, if_true, if_false, odst);
}

} // namespace ckernel
