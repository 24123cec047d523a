// Whether two tiles agree within a tolerance.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(isclose_binary_tile_init, ISCLOSE_BINARY)

template <bool EQUAL_NAN = false>
CRADLE_INLINE void isclose_binary_tile(uint32_t idst0, uint32_t idst1, uint32_t odst, uint32_t rtol,
                                       uint32_t atol) {
    MATH(CRADLE_SFPU_POST(CRADLE_SFPU_OP(ISCLOSE_BINARY, APPROX, EQUAL_NAN), idst0, idst1, odst,
                          rtol, atol));
}

} // namespace ckernel
