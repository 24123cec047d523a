// Moving rows by a table in L1, which is refused.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_REFUSED("reshuffling rows") void reshuffle_rows_tile_init();
CRADLE_REFUSED("reshuffling rows") void reshuffle_rows_tile(uint32_t idst, uint32_t idx_addr);

} // namespace ckernel
