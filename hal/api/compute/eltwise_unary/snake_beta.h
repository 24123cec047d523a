// x + sin(alpha x)^2 / beta.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(snake_beta_tile_init, SNAKE_BETA)

template <DataFormat>
CRADLE_INLINE void snake_beta_tile(uint32_t idst_x, uint32_t idst_alpha, uint32_t idst_beta,
                                   uint32_t odst) {
    CRADLE_SFPU(SNAKE_BETA, idst_x, idst_alpha, idst_beta, odst);
}

} // namespace ckernel
