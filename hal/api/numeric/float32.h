// float32 values, held as their bits.
#pragma once

#include <cstdint>

#include "cradle/float_order.h"

inline constexpr uint32_t FLOAT32_SIGN_MASK = 0x80000000;
inline constexpr uint32_t FLOAT32_EXPONENT_MASK = 0x7F800000;
inline constexpr uint32_t FLOAT32_MANTISSA_MASK = 0x007FFFFF;
inline constexpr uint32_t FLOAT32_MAGNITUDE_MASK = ~FLOAT32_SIGN_MASK;
inline constexpr uint32_t POS_INF_FLOAT32 = FLOAT32_EXPONENT_MASK;
inline constexpr uint32_t NEG_INF_FLOAT32 = POS_INF_FLOAT32 | FLOAT32_SIGN_MASK;
inline constexpr uint32_t NAN_FLOAT32 = FLOAT32_MAGNITUDE_MASK;

// IEEE 754's comparison: the zeros are equal, and a NaN is neither greater nor less.
constexpr bool float32_greater(uint32_t a, uint32_t b) {
    const uint32_t size_a = a & FLOAT32_MAGNITUDE_MASK;
    const uint32_t size_b = b & FLOAT32_MAGNITUDE_MASK;
    return size_a <= POS_INF_FLOAT32 && size_b <= POS_INF_FLOAT32 && (size_a | size_b) != 0 &&
           cradle::float_order(a, FLOAT32_SIGN_MASK) > cradle::float_order(b, FLOAT32_SIGN_MASK);
}
