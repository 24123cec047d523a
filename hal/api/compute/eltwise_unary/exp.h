// The SFPU's exp.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_UNARY(exp_tile, EXP)

} // namespace ckernel
