// Partial sums of integers within a tile.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(sfpu_sum_int_init, SUM_INT_ROWS)

CRADLE_INLINE void sfpu_sum_int_col(uint32_t idst) {
    CRADLE_SFPU(SUM_INT_COLUMNS, idst);
}

CRADLE_INLINE void sfpu_sum_int_row(uint32_t idst) {
    CRADLE_SFPU(SUM_INT_ROWS, idst);
}

// As on a card, it adds the next tile, whatever the offset.
CRADLE_INLINE void sfpu_add_int(uint32_t idst, uint32_t /*dst_offset*/ = 2,
                                int32_t /*iterations*/ = 8) {
    CRADLE_SFPU(ADD_NEXT_INT, idst, idst + 1, idst);
}

} // namespace ckernel
