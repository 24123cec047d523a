// ReLU with a slope for negative values.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_WITH_SCALAR(prelu_tile, PRELU)

} // namespace ckernel
