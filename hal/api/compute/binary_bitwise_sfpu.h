// Bitwise operations between tiles of integers.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(binary_bitwise_tile_init, BITWISE_AND_BINARY)
CRADLE_SFPU_DEFINE_INTEGER(bitwise_and_binary_tile, BITWISE_AND_BINARY,
                           format == DataFormat::UInt16)
CRADLE_SFPU_DEFINE_INTEGER(bitwise_or_binary_tile, BITWISE_OR_BINARY, format == DataFormat::UInt16)
CRADLE_SFPU_DEFINE_INTEGER(bitwise_xor_binary_tile, BITWISE_XOR_BINARY,
                           format == DataFormat::UInt16)

} // namespace ckernel
