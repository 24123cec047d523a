// bfloat16 values, held as their bits.
#pragma once

#include <cstdint>

#include "cradle/float_order.h"

inline constexpr uint16_t BFLOAT16_SIGN_MASK = 0x8000;
inline constexpr uint16_t POS_INF_BFLOAT16 = 0x7F80;
inline constexpr uint16_t NEG_INF_BFLOAT16 = POS_INF_BFLOAT16 | BFLOAT16_SIGN_MASK;
inline constexpr uint16_t NAN_BFLOAT16 = 0x7FFF;

// As upstream has it, +0 is greater than -0, and a NaN lies beyond the infinity of its sign.
constexpr bool bfloat16_greater(uint16_t a, uint16_t b) {
    return cradle::float_order(a, BFLOAT16_SIGN_MASK) > cradle::float_order(b, BFLOAT16_SIGN_MASK);
}
