/*
 * The 32 bits of one SFPU lane, as a float or as an integer of either signed form. The built-in
 * functions and the interpreter share these.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define SIGN_BIT 0x80000000U
#define EXPONENT_MASK 0x7F800000U

/* A denormal becomes zero. */
static inline uint32_t flushed(uint32_t word) {
    return word & EXPONENT_MASK ? word : word & SIGN_BIT;
}

/* The SFPU orders words by sign and magnitude: -0 is below +0, and NaNs lie past the infinities. */
static inline int32_t rank_of(uint32_t word) {
    return (int32_t)(word & SIGN_BIT ? word ^ ~SIGN_BIT : word);
}

/* From two's complement to a sign and a magnitude, or back. */
static inline uint32_t other_sign_form(uint32_t word) {
    return word & SIGN_BIT ? SIGN_BIT | -word : word;
}

/* The same, but -0 becomes 0. */
static inline uint32_t twos_complement(uint32_t word) {
    return word & SIGN_BIT ? -(word & ~SIGN_BIT) : word;
}

/* A negative count shifts right. */
static inline uint32_t shifted(uint32_t word, uint32_t count, bool keeps_sign) {
    if (!(count & SIGN_BIT))
        return word << count % 32;
    return keeps_sign ? (uint32_t)((int32_t)word >> -count % 32) : word >> -count % 32;
}
