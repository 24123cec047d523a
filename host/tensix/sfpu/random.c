/*
 * Random numbers. They have the card's distribution, and a seed always gives the same ones, but
 * they are not the card's: the generator here is SplitMix64.
 */
#include "host/tensix/sfpu/function.h"

#define ONE_BITS 0x3F800000U
#define FRACTION_BITS 0x007FFFFFU

static uint32_t next_word(const struct sfpu_call *call) {
    uint64_t word = call->registers->generator += 0x9E3779B97F4A7C15U;
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9U;
    word = (word ^ word >> 27) * 0x94D049BB133111EBU;
    return (uint32_t)(word ^ word >> 31);
}

/* (seed) */
TILE_FUNCTION(SEED) {
    call->registers->generator = call->parameters[0];
}

/* (least value, width of the range) */
REAL_FUNCTION(RAND, CUT, p + q * (real_of(ONE_BITS | (next_word(call) & FRACTION_BITS)) - 1));

/* (the probability of a zero, times INT32_MAX; the scale of the rest) */
REAL_FUNCTION(DROPOUT, CUT, (next_word(call) & ~SIGN_BIT) <= m ? 0 : x * q);
