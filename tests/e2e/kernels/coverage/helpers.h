// A line's comment gives its count in the file of coverage, or says that it has no entry there.
#pragma once

FORCE_INLINE uint32_t larger(uint32_t a, uint32_t b) {
    if (a > b)    // 3
        return a; // 0
    return b;     // 3
}

template <uint32_t FACTOR>
uint32_t scaled(uint32_t value) {
    return value * FACTOR; // 2
}

inline uint32_t only_in_a_branch_not_taken(uint32_t value) {
    return value + 5; // 0
}

inline uint32_t never_called(uint32_t value) {
    return value + 6; // 0
}
