// x - tanh x.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_UNARY(tanhshrink_tile, TANHSHRINK)

} // namespace ckernel
