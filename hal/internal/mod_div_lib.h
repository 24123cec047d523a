// Division by a constant, which GCC turns into a multiplication by itself.
#pragma once

#include <climits>
#include <cstdint>

#include "internal/risc_attribs.h"

FORCE_INLINE unsigned int mulsi3(unsigned int a, unsigned int b) {
    return a * b;
}

template <uint32_t d>
FORCE_INLINE uint32_t udivsi3_const_divisor(uint32_t n) {
    return n / d;
}

template <uint32_t d>
FORCE_INLINE uint32_t umodsi3_const_divisor(uint32_t n) {
    return n % d;
}
