// Rounding addresses and sizes up.
#pragma once

#include "cradle/engine.h"

CRADLE_INLINE constexpr bool is_power_of_2(uint32_t n) {
    return n != 0 && (n & (n - 1)) == 0;
}

CRADLE_INLINE constexpr uint32_t align(uint32_t addr, uint32_t alignment) {
    const uint32_t beyond = addr + alignment - 1;
    return beyond - beyond % alignment;
}

// Needs no division, even if `alignment` is known only at run time.
CRADLE_INLINE constexpr uint32_t align_power_of_2(uint32_t addr, uint32_t alignment) {
    return (addr + alignment - 1) & ~(alignment - 1);
}
