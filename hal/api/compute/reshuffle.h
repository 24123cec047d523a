// Adding the rows of a tile to those of the next, by a table in L1.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(reshuffle_rows_tile_init, ADD_ROW)

// The table starts 16 bytes past `idx_addr`, with a byte for each row: its target, or 32 or more to
// leave it out. As on the card, the maths RISC reads it.
CRADLE_INLINE void reshuffle_rows_tile([[maybe_unused]] uint32_t idst,
                                       [[maybe_unused]] uint32_t idx_addr) {
#ifdef TRISC_MATH
    const auto *targets = reinterpret_cast<volatile uint8_t *>(idx_addr + 16);
    for (uint32_t row = 0; row < TILE_HEIGHT; row++) {
        if (const uint32_t target = targets[row]; target < TILE_HEIGHT)
            CRADLE_SFPU(ADD_ROW, idst, idst + 1, row, target);
    }
#endif
}

} // namespace ckernel
