// Remainders with the dividend's sign.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_BINARY(fmod_binary_tile, FMOD_BINARY)
CRADLE_SFPU_DEFINE_BINARY(fmod_int32_tile, FMOD_INT32)

} // namespace ckernel
