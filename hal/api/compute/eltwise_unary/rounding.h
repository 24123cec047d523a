// Rounding to integers, or to decimal places.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(rounding_op_tile_init, ROUND)

CRADLE_INLINE void ceil_tile(uint32_t idst) {
    CRADLE_SFPU(CEIL, idst);
}

CRADLE_INLINE void floor_tile(uint32_t idst) {
    CRADLE_SFPU(FLOOR, idst);
}

CRADLE_INLINE void trunc_tile(uint32_t idst) {
    CRADLE_SFPU(TRUNC, idst);
}

CRADLE_INLINE void frac_tile(uint32_t idst) {
    CRADLE_SFPU(FRAC, idst);
}

CRADLE_INLINE void round_tile(uint32_t idst, int32_t decimals) {
    CRADLE_SFPU(ROUND, idst, decimals);
}

CRADLE_NOT_BUILT_IN("stochastic rounding") void stochastic_round_tile(uint32_t idst);

} // namespace ckernel
