// The xIELU activation.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(xielu_tile_init, XIELU)

CRADLE_INLINE void xielu_tile(uint32_t idst, uint32_t alpha_p, uint32_t alpha_n) {
    CRADLE_SFPU(XIELU, idst, alpha_p, alpha_n);
}

} // namespace ckernel
