/*
 * The multipliers, which take 5 bits of SrcA and 7 of SrcB in each fidelity phase. SrcA's high part
 * is its hidden bit and 4 more, and its low part the next 5; SrcB's are 7 bits, and the last 4.
 */
#pragma once

#include "host/tensix/maths/vector.h"

enum {
    A_PART_BITS = 5,
    B_PART_BITS = 7,
    /* Stands for the exponent of zero: no product with it comes out above 0. */
    ZERO_EXPONENT = -256,
};

INLINE ints factor_exponent(ints value) {
    ints exponent = exponent_of(value);
    return choose(exponent == 0, all(ZERO_EXPONENT), exponent);
}

INLINE ints part_of(ints value, int bits, bool is_low) {
    if (is_low)
        return significand_of(value, 2 * bits - 1) & ((1 << bits) - 1);
    return significand_of(value, bits - 1);
}

/* The magnitude of a product, as a term's value. */
INLINE ints multiply_parts(ints a, ints b, unsigned phase) {
    return part_of(a, A_PART_BITS, phase & PHASE_LOW_A) *
           part_of(b, B_PART_BITS, phase & PHASE_LOW_B);
}

/* The exponent of the product of the high parts. */
INLINE ints product_exponent(ints a, ints b) {
    return factor_exponent(a) + factor_exponent(b) - EXPONENT_BIAS;
}

/* How much lower it is in that phase. */
INLINE int phase_shift(unsigned phase) {
    return (phase & PHASE_LOW_A ? A_PART_BITS : 0) + (phase & PHASE_LOW_B ? B_PART_BITS : 0);
}
