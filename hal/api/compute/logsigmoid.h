// The logarithm of the sigmoid, from x and e^-x.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_BINARY(logsigmoid_tile, LOGSIGMOID)

} // namespace ckernel
