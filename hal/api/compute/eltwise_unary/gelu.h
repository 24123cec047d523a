// The SFPU's gelu.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_UNARY(gelu_tile, GELU)

} // namespace ckernel
