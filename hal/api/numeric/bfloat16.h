// bfloat16 values, held as their bits.
#pragma once

#include <cstdint>

#include "cradle/float_order.h"

inline constexpr uint16_t BFLOAT16_SIGN_MASK = 0x8000;
inline constexpr uint16_t POS_INF_BFLOAT16 = 0x7F80;
inline constexpr uint16_t NEG_INF_BFLOAT16 = POS_INF_BFLOAT16 | BFLOAT16_SIGN_MASK;
inline constexpr uint16_t NAN_BFLOAT16 = 0x7FFF;

constexpr float bf16_to_fp32(uint16_t bits) {
    return __builtin_bit_cast(float, uint32_t{bits} << 16);
}

// The two halves of a float.
struct FloatBits {
    uint16_t high16;
    uint16_t low16;

    constexpr explicit FloatBits(float value)
        : high16(static_cast<uint16_t>(__builtin_bit_cast(uint32_t, value) >> 16)),
          low16(static_cast<uint16_t>(__builtin_bit_cast(uint32_t, value))) {}
};

constexpr uint16_t fp32_to_bf16_truncate(float value) {
    return FloatBits(value).high16;
}

// To nearest, ties to even. As upstream has it, a NaN is rounded like a number.
constexpr uint16_t fp32_to_bf16(float value) {
    const FloatBits halves(value);
    const bool rounds_up = halves.low16 + (halves.high16 & 1) > 0x8000;
    return static_cast<uint16_t>(halves.high16 + rounds_up);
}

// As upstream has it, +0 is greater than -0, and a NaN lies beyond the infinity of its sign.
constexpr bool bfloat16_greater(uint16_t a, uint16_t b) {
    return cradle::float_order(a, BFLOAT16_SIGN_MASK) > cradle::float_order(b, BFLOAT16_SIGN_MASK);
}
