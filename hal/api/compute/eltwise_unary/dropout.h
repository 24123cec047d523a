// Dropout. It shares its generator with rand_tile().
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_INLINE void dropout_kernel_init(uint32_t seed = 0) {
    MATH(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(SEED, APPROX), seed));
}

// `probability` is a fraction of INT32_MAX.
CRADLE_INLINE void dropout_tile(uint32_t idst, uint32_t probability, uint32_t scale_factor) {
    CRADLE_SFPU(DROPOUT, idst, probability, scale_factor);
}

} // namespace ckernel
