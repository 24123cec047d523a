/*
 * The matrix unit's last stage, which every operation shares: it aligns one or two terms with DST,
 * adds them and rounds. Exponent 255 is a number like any other on the way in. On the way out,
 * underflow gives +0 and overflow infinity.
 */
#pragma once

#include "host/tensix/maths/vector.h"

/* value * 2^(exponent - 127 - 10). It is not normalised, and so even 0 may have an exponent. */
struct term {
    ints value;
    ints exponent;
};

enum { TERM_FRACTION_BITS = 10, EXTRA_BITS = FRACTION_BITS - TERM_FRACTION_BITS };

/* A term whose exponent underflows counts for nothing. */
INLINE struct term flush_term(ints value, ints exponent) {
    return (struct term){value & (exponent > 0), greater(exponent, all(0))};
}

/* total * 2^power as a word of DST. A float must hold `total` exactly. */
INLINE ints encode(struct maths_mode mode, ints total, ints power) {
    ints bits = to_float(total);
    if (!mode.dst_32_bit)
        bits = (bits - KEEP_BFLOAT16 / 2) & KEEP_BFLOAT16;
    ints exponent = exponent_of(bits) + power;
    ints magnitude = choose(exponent >= 0xFF, all(EXPONENT), scale_magnitude(bits, power));
    return ((bits & SIGN) | magnitude) & (exponent > 0) & (total != 0);
}

INLINE ints encode_term(struct maths_mode mode, struct term term) {
    return encode(mode, term.value, term.exponent - (EXPONENT_BIAS + TERM_FRACTION_BITS));
}

/* To 24 significant bits, half away from zero. */
INLINE ints round_to_float(ints total) {
    ints magnitude = with_sign(total, total);
    ints excess = exponent_of(to_float(magnitude)) - (EXPONENT_BIAS + FRACTION_BITS);
    excess = greater(excess, all(0));
    return with_sign(shift_right_rounding(magnitude, excess) << excess, total);
}

/* Shifts 23 fraction bits right, rounding; for 16-bit DST it then rounds them again, to 10. */
INLINE ints align(struct maths_mode mode, ints value, ints bits) {
    ints doubled = shift_right(value + value, bits);
    if (mode.dst_32_bit)
        return (doubled + 1) >> 1;
    return (doubled + (1 + (1 << EXTRA_BITS))) >> (1 + EXTRA_BITS);
}

INLINE ints align_term(struct maths_mode mode, struct term term, ints exponent) {
    return align(mode, shift_left(term.value, EXTRA_BITS), exponent - term.exponent);
}

/* Adds DST to terms that are aligned to `exponent`. Its ties go away from zero, unlike theirs. */
INLINE ints add_aligned(struct maths_mode mode, ints dst, ints terms, ints exponent) {
    ints magnitude = align(mode, significand_of(dst, FRACTION_BITS), exponent - exponent_of(dst));
    ints total = terms + with_sign(magnitude, dst);
    if (!mode.dst_32_bit)
        return encode_term(mode, (struct term){total, exponent});
    ints power = exponent - (EXPONENT_BIAS + FRACTION_BITS);
    if (mode.is_wormhole) /* it miscounts the leading ones of -1 */
        power += (total == -1) & 27;
    return encode(mode, round_to_float(total), power);
}

INLINE ints accumulate(struct maths_mode mode, ints dst, struct term term) {
    ints exponent = greater(exponent_of(dst), term.exponent);
    return add_aligned(mode, dst, align_term(mode, term, exponent), exponent);
}

INLINE ints accumulate_two(struct maths_mode mode, ints dst, struct term a, struct term b) {
    ints exponent = greater(exponent_of(dst), greater(a.exponent, b.exponent));
    ints terms = align_term(mode, a, exponent) + align_term(mode, b, exponent);
    return add_aligned(mode, dst, terms, exponent);
}
