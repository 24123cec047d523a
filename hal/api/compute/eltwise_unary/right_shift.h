// Shifting integers right by a scalar, keeping their sign.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_WITH_SCALAR(right_shift_tile, RIGHT_SHIFT)

} // namespace ckernel
