// The SFPU's recip.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_UNARY(recip_tile, RECIP)

} // namespace ckernel
