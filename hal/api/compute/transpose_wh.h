// Transposing tiles on their way to DST.
#pragma once

#include "api/compute/common.h"

namespace ckernel {

CRADLE_INLINE void transpose_wh_init_short(uint32_t icb, uint32_t /*call_line*/ = 0) {
    UNPACK(cradle::unpack_init(cradle::operation(CRADLE_TRANSPOSE), icb, CRADLE_NO_BUFFER,
                               cradle::transposition(true, true)));
    MATH(cradle::math_init(cradle::operation(CRADLE_TRANSPOSE), icb));
}

CRADLE_INLINE void transpose_wh_init(uint32_t icb, uint32_t ocb, uint32_t /*call_line*/ = 0) {
    cradle::start_up(icb, icb, ocb);
    transpose_wh_init_short(icb);
}

CRADLE_INLINE void transpose_wh_tile(uint32_t icb, uint32_t itile, uint32_t idst) {
    UNPACK(cradle::unpack(cradle::operation(CRADLE_TRANSPOSE), icb, itile));
    MATH(cradle::math(cradle::operation(CRADLE_TRANSPOSE), idst, icb));
}

} // namespace ckernel
