/* The matrix unit's operations within each lane: move, add, subtract, multiply and max. */
#pragma once

#include "host/tensix/maths/vector_accumulate.h"
#include "host/tensix/maths/vector_product.h"

static TARGET void move(struct maths_mode mode, uint32_t *dst, const uint32_t *source,
                        unsigned count) {
    int32_t keep = kept_bits(mode.dst_32_bit);
    for (unsigned i = 0; i < count; i += LANES)
        store(dst + i, flush(load(source + i)) & keep);
}

INLINE ints align_operand(ints value, ints exponent) {
    ints significand = significand_of(value, TERM_FRACTION_BITS);
    return with_sign(shift_right_rounding(significand, exponent - exponent_of(value)), value);
}

/* The smaller operand is first rounded to the larger one's 11 bits. */
INLINE struct term add_operands(ints a, ints b) {
    ints exponent = greater(exponent_of(a), exponent_of(b));
    return (struct term){align_operand(a, exponent) + align_operand(b, exponent), exponent};
}

static TARGET void add(struct maths_mode mode, uint32_t *dst, const uint32_t *a, const uint32_t *b,
                       unsigned count, struct maths_eltwise how) {
    int32_t negation = how.operation == MATHS_SUBTRACT ? SIGN : 0;
    for (unsigned i = 0; i < count; i += LANES) {
        struct term sum = add_operands(load(a + i), load(b + i) ^ negation);
        store(dst + i,
              how.accumulates ? accumulate(mode, load(dst + i), sum) : encode_term(mode, sum));
    }
}

static TARGET void multiply(struct maths_mode mode, uint32_t *dst, const uint32_t *a,
                            const uint32_t *b, unsigned count, unsigned phase) {
    for (unsigned i = 0; i < count; i += LANES) {
        ints x = load(a + i), y = load(b + i);
        struct term product = flush_term(with_sign(multiply_parts(x, y, phase), x ^ y),
                                         product_exponent(x, y) - phase_shift(phase));
        store(dst + i, accumulate(mode, load(dst + i), product));
    }
}

static TARGET void eltwise(struct maths_mode mode, uint32_t *dst, const uint32_t *a,
                           const uint32_t *b, unsigned count, struct maths_eltwise how) {
    if (how.operation != MATHS_MULTIPLY)
        add(mode, dst, a, b, count, how);
    else
        for (unsigned phase = 0; phase < how.phases; phase++)
            multiply(mode, dst, a, b, count, phase);
}

/* An integer that orders as the float does, with a 9-bit exponent to which `scale` is added. */
INLINE ints max_key(ints value, ints scale) {
    ints magnitude = (value & MAGNITUDE) >> EXTRA_BITS;
    return with_sign(magnitude + (scale << TF32_FRACTION_BITS), value);
}

INLINE ints from_max_key(ints key) {
    ints magnitude = with_sign(key, key) - (EXPONENT_BIAS << TF32_FRACTION_BITS);
    return ((key & SIGN) | (shift_left(magnitude, EXTRA_BITS) & MAGNITUDE)) & (key != 0);
}

/* Only a scaler's exponent counts, and a scaler of zero leaves its row out. */
static TARGET void max_rows(struct maths_mode mode, uint32_t *dst, const uint32_t *face,
                            const uint32_t *scalers, unsigned rows) {
    for (unsigned column = 0; column < FACE_SIDE; column += LANES) {
        ints best = max_key(load(dst + column), all(EXPONENT_BIAS));
        for (unsigned row = 0; row < rows; row++) {
            if (!(scalers[row] & EXPONENT))
                continue;
            ints value = load(face + row * FACE_SIDE + column);
            ints key = max_key(value, exponent_of(all(scalers[row])));
            best = greater(best, key & (exponent_of(value) != 0));
        }
        store(dst + column, from_max_key(best) & (int32_t)kept_bits(mode.dst_32_bit));
    }
}
