// The angle of a point, from its y and then its x.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_BINARY(atan2_binary_tile, ATAN2_BINARY)

} // namespace ckernel
