// Shifting integers left by a scalar.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_WITH_SCALAR(left_shift_tile, LEFT_SHIFT)

} // namespace ckernel
