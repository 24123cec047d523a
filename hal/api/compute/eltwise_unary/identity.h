// Loading a tile and storing it again.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_UNARY(identity_tile, IDENTITY)

CRADLE_INLINE void identity_tile_uint32(uint32_t idst) {
    CRADLE_SFPU(IDENTITY, idst);
}

} // namespace ckernel
