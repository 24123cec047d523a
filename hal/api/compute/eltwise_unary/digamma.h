// The digamma function, of positive values.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_UNARY(digamma_tile, DIGAMMA)

} // namespace ckernel
