// The full init of a kernel that copies tiles to DST, for the SFPU's functions.
#pragma once

#include "api/compute/tile_move_copy.h"

namespace ckernel {

CRADLE_INLINE void unary_op_init_common(uint32_t icb, uint32_t ocb, uint32_t /*call_line*/ = 0) {
    cradle::start_up(icb, icb, ocb);
    copy_tile_init(icb);
}

CRADLE_INLINE void init_sfpu(uint32_t icb, uint32_t ocb, uint32_t /*call_line*/ = 0) {
    unary_op_init_common(icb, ocb);
}

} // namespace ckernel
