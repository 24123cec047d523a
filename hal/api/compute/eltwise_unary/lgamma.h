// The steps from which a kernel builds the logarithm of the gamma function.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_UNARY(lgamma_stirling_tile, LGAMMA_STIRLING)
CRADLE_SFPU_DEFINE_BINARY(lgamma_stirling_float_tile, LGAMMA_STIRLING_FLOAT)
CRADLE_SFPU_DEFINE_INIT(lgamma_adjusted_tile_init, LGAMMA_ADJUSTED)

CRADLE_INLINE void lgamma_adjusted_tile(uint32_t stirling, uint32_t log_sine, uint32_t input,
                                        uint32_t odst) {
    CRADLE_SFPU(LGAMMA_ADJUSTED, stirling, log_sine, input, odst);
}

} // namespace ckernel
