/* The benchmark's unit of work: a random number mixed into a table, in about twelve instructions.
 */
#pragma once

#include <stdint.h>

static inline void integer_rounds(volatile uint32_t *table, uint32_t rounds) {
    const uint32_t words = 1024;
    const uint32_t multiplier = 1664525;
    uint32_t state = 1;
    for (uint32_t round = 0; round < rounds; round++) {
        volatile uint32_t *word = &table[round % words];
        state = state * multiplier + *word;
        state ^= state >> 13;
        *word = state + round;
    }
}
