// int32 under the same names as the float formats, for kernels that take any of them.
#pragma once

#include <cstdint>

inline constexpr uint32_t INT32_SIGN_MASK = 0x80000000;
inline constexpr int32_t POS_INF_INT32 = INT32_MAX;
inline constexpr int32_t NEG_INF_INT32 = INT32_MIN;

constexpr bool int32_greater(int32_t a, int32_t b) {
    return a > b;
}
