// Subtracting one tile's first column from each of a row of tiles.
#pragma once

#include "api/compute/bcast.h"

namespace ckernel {

CRADLE_INLINE void sub_bcast_cols_init_short_custom(uint32_t icb0, uint32_t icb1,
                                                    uint32_t /*ct_dim*/,
                                                    uint32_t /*call_line*/ = 0) {
    sub_bcast_cols_init_short(icb0, icb1);
}

CRADLE_INLINE void sub_tiles_bcast_cols_custom(uint32_t icb0, uint32_t icb1, uint32_t itile0,
                                               uint32_t itile1, uint32_t idst, uint32_t ct_dim) {
    for (uint32_t i = 0; i < ct_dim; i++)
        sub_tiles_bcast_cols(icb0, icb1, itile0 + i, itile1, idst + i);
}

} // namespace ckernel
