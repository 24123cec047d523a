/*
 * Vectors of LANES words, in the compiler's generic vector types. The includer defines LANES, the
 * function attribute TARGET, and NATIVE_MAX and NATIVE_MIN, which those types lack.
 *
 * A comparison gives all ones or all zeros in each lane, and so is a mask.
 */
#pragma once

#include <string.h>

#include "host/tensix/maths/path.h"

#define INLINE static inline __attribute__((always_inline)) TARGET
#define UNROLL _Pragma("GCC unroll 16")

typedef int32_t ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t words __attribute__((vector_size(4 * LANES)));
typedef float floats __attribute__((vector_size(4 * LANES)));
typedef uint16_t halves __attribute__((vector_size(2 * LANES)));
typedef uint8_t bytes __attribute__((vector_size(LANES)));

INLINE ints all(int32_t value) {
    return (ints){0} + value;
}

INLINE ints load(const void *from) {
    ints value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void store(void *to, ints value) {
    memcpy(to, &value, sizeof value);
}

INLINE ints load_halves(const void *from) {
    halves value;
    memcpy(&value, from, sizeof value);
    return __builtin_convertvector(value, ints);
}

INLINE void store_halves(void *to, ints value) {
    halves narrow = __builtin_convertvector(value, halves);
    memcpy(to, &narrow, sizeof narrow);
}

/* Bytes go by way of halves, or else GCC converts them one by one. */
INLINE ints load_bytes(const void *from) {
    bytes value;
    memcpy(&value, from, sizeof value);
    return __builtin_convertvector(__builtin_convertvector(value, halves), ints);
}

INLINE void store_bytes(void *to, ints value) {
    bytes narrow = __builtin_convertvector(__builtin_convertvector(value, halves), bytes);
    memcpy(to, &narrow, sizeof narrow);
}

INLINE ints choose(ints mask, ints if_set, ints if_clear) {
    return (if_set & mask) | (if_clear & ~mask);
}

INLINE bool any(ints mask) {
    int32_t found = 0;
    for (unsigned lane = 0; lane < LANES; lane++)
        found |= mask[lane];
    return found;
}

INLINE ints greater(ints a, ints b) {
    return (ints)NATIVE_MAX(a, b);
}

INLINE ints lesser(ints a, ints b) {
    return (ints)NATIVE_MIN(a, b);
}

INLINE ints shift_left(ints value, int bits) {
    return (ints)((words)value << bits);
}

INLINE ints shift_right_unsigned(ints value, int bits) {
    return (ints)((words)value >> bits);
}

/* Rounds towards minus infinity. `bits` may exceed a word's. */
INLINE ints shift_right(ints value, ints bits) {
    return value >> lesser(bits, all(31));
}

/* Rounds to nearest, and ties towards plus infinity. */
INLINE ints shift_right_rounding(ints value, ints bits) {
    return (shift_right(value + value, bits) + 1) >> 1;
}

/* Negates the lanes in which `sign` has its top bit set. */
INLINE ints with_sign(ints magnitude, ints sign) {
    ints mask = sign >> 31;
    return (magnitude ^ mask) - mask;
}

/* The bits of the nearest float. */
INLINE ints to_float(ints integer) {
    return (ints) __builtin_convertvector(integer, floats);
}

INLINE ints exponent_of(ints value) {
    return value >> FRACTION_BITS & 0xFF;
}

/* Makes +0 of a denormal, and of -0. */
INLINE ints flush(ints value) {
    return value & ((value & EXPONENT) != 0);
}

/* The hidden bit and so many more; 0 for a denormal. */
INLINE ints significand_of(ints value, int fraction_bits) {
    int hidden = 1 << fraction_bits;
    ints fraction = value >> (FRACTION_BITS - fraction_bits) & (hidden - 1);
    return (fraction | hidden) & (exponent_of(value) != 0);
}

/* A float times 2^power. Its exponent wraps round, and its sign is lost. */
INLINE ints scale_magnitude(ints value, ints power) {
    return (ints)((words)value + ((words)power << FRACTION_BITS)) & MAGNITUDE;
}
