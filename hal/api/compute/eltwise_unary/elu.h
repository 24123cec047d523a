// The exponential linear unit. The scalar is its slope.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_WITH_SCALAR(elu_tile, ELU)

} // namespace ckernel
