// Circular and hyperbolic functions, and their inverses.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_UNARY(sin_tile, SIN)
CRADLE_SFPU_DEFINE_UNARY(cos_tile, COS)
CRADLE_SFPU_DEFINE_UNARY(tan_tile, TAN)
CRADLE_SFPU_DEFINE_UNARY(asin_tile, ASIN)
CRADLE_SFPU_DEFINE_UNARY(acos_tile, ACOS)
CRADLE_SFPU_DEFINE_UNARY(atan_tile, ATAN)
CRADLE_SFPU_DEFINE_UNARY(sinh_tile, SINH)
CRADLE_SFPU_DEFINE_UNARY(cosh_tile, COSH)
CRADLE_SFPU_DEFINE_UNARY(asinh_tile, ASINH)
CRADLE_SFPU_DEFINE_UNARY(acosh_tile, ACOSH)
CRADLE_SFPU_DEFINE_UNARY(atanh_tile, ATANH)

} // namespace ckernel
