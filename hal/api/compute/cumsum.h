// Running sums down the columns, which go on from the last tile unless this is the first.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(cumsum_tile_init, CUMSUM)

CRADLE_INLINE void cumsum_tile(uint32_t idst, bool first = true) {
    MATH(CRADLE_SFPU_POST(CRADLE_SFPU_OP(CUMSUM, false, first), idst));
}

} // namespace ckernel
