// Multiplying each of a row of tiles by one tile's first column, and adding that to DST. Blackhole
// has it, and runs one phase whatever the kernel's fidelity.
#pragma once

#include "api/compute/bcast.h"

#ifdef ARCH_BLACKHOLE
namespace ckernel {

CRADLE_INLINE void mul_bcast_cols_init_short_custom(uint32_t icb0, uint32_t icb1,
                                                    uint32_t /*call_line*/ = 0) {
    UNPACK(llk_unpack_AB_init<BroadcastType::COL>(icb0, icb1));
    MATH(llk_math_eltwise_binary_init<ELWMUL, BroadcastType::COL, MathFidelity::LoFi>(icb0, icb1));
}

CRADLE_INLINE void mul_tiles_bcast_cols_custom(uint32_t icb0, uint32_t icb1, uint32_t itile0,
                                               uint32_t itile1, uint32_t idst, uint32_t ct_dim) {
    for (uint32_t i = 0; i < ct_dim; i++)
        mul_tiles_bcast_cols(icb0, icb1, itile0 + i, itile1, idst + i);
}

} // namespace ckernel
#endif
