// x ln y.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_BINARY(xlogy_binary_tile, XLOGY_BINARY)

} // namespace ckernel
