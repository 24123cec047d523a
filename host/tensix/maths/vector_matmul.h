/*
 * Matrix products. A step takes a row of SrcB and a face of SrcA in one fidelity phase. Each group
 * of 8 products is shifted to its largest exponent, with magnitudes rounded half up, and summed
 * exactly; the two sums are accumulated into DST.
 *
 * sum_group() does that for any values. sum_groups_in_floats() gives the same sums several times
 * sooner, for values whose products a float can hold.
 */
#pragma once

#include "host/tensix/maths/vector_accumulate.h"
#include "host/tensix/maths/vector_product.h"

enum { GROUP = 8, GROUPS = FACE_SIDE / GROUP };

/* `b` is 8 values of a row, and `a` the first of 8 rows. */
INLINE struct term sum_group(const uint32_t *b, const uint32_t *a, unsigned phase) {
    ints exponents[GROUP], largest = all(0), sum = all(0);
    UNROLL
    for (unsigned k = 0; k < GROUP; k++) {
        exponents[k] = product_exponent(load(a + k * FACE_SIDE), all(b[k]));
        largest = greater(largest, exponents[k]);
    }
    UNROLL
    for (unsigned k = 0; k < GROUP; k++) {
        ints x = load(a + k * FACE_SIDE), y = all(b[k]);
        ints magnitude = shift_right_rounding(multiply_parts(x, y, phase), largest - exponents[k]);
        sum += with_sign(magnitude, x ^ y);
    }
    return flush_term(sum, largest - phase_shift(phase));
}

static TARGET void step_row(struct maths_mode mode, uint32_t *dst, const uint32_t *b,
                            const uint32_t *a, unsigned phase) {
    for (unsigned column = 0; column < FACE_SIDE; column += LANES) {
        struct term first = sum_group(b, a + column, phase);
        struct term second = sum_group(b + GROUP, a + GROUP * FACE_SIDE + column, phase);
        store(dst + column, accumulate_two(mode, load(dst + column), first, second));
    }
}

static TARGET void sum_rows(struct maths_mode mode, uint32_t *dst, const uint32_t *face,
                            const uint32_t *scalers, unsigned phases) {
    for (unsigned phase = 0; phase < phases; phase++)
        step_row(mode, dst, scalers, face, phase);
}

/* A source, taken apart for sum_groups_in_floats(). */
struct factors {
    _Alignas(64) float parts[2][TILE_VALUES]; /* high and low */
    int32_t exponents[TILE_VALUES];
};

/* Within 2^-50 to 2^51, neither a product's last bit nor its group's offset leaves a float. */
enum { FLOAT_SAFE_POWER = 50 };

/* Multiplies each part by `scale`. Returns whether all values are zero or in the safe range. */
INLINE bool split(struct factors *factors, const struct maths_source *source, int part_bits,
                  float scale) {
    int32_t keep_high = -(1 << (FRACTION_BITS + 1 - part_bits));
    int32_t keep_both = keep_high >> part_bits;
    ints is_unsafe = all(0);
    unsigned count = maths_faces(source->shape) * FACE_VALUES;
    for (unsigned i = 0; i < count; i += LANES) {
        ints value = flush(load(source->tile.values + i));
        ints power = (exponent_of(value) - EXPONENT_BIAS) & (value != 0);
        is_unsafe |= with_sign(power, power) > FLOAT_SAFE_POWER;
        floats high = (floats)(value & keep_high), low = (floats)(value & keep_both) - high;
        store(factors->parts[0] + i, (ints)(high * scale));
        store(factors->parts[1] + i, (ints)(low * scale));
        store(factors->exponents + i, factor_exponent(value));
    }
    return !any(is_unsafe);
}

/* A number for each group of the products that make a face. */
struct per_group {
    _Alignas(64) int32_t values[GROUPS][FACE_VALUES];
};

/* Each group's largest exponent, for the high parts. Other phases' differ only by their shift. */
static TARGET void find_exponents(struct per_group *found, const int32_t *b, const int32_t *a,
                                  unsigned rows) {
    for (unsigned first = 0; first < FACE_SIDE; first += GROUP)
        for (unsigned column = 0; column < FACE_SIDE; column += LANES) {
            ints a_rows[GROUP];
            UNROLL
            for (unsigned k = 0; k < GROUP; k++)
                a_rows[k] = load(a + (first + k) * FACE_SIDE + column) - EXPONENT_BIAS;
            for (size_t row = 0; row < rows * FACE_SIDE; row += FACE_SIDE) {
                ints largest = all(0);
                UNROLL
                for (unsigned k = 0; k < GROUP; k++)
                    largest = greater(largest, a_rows[k] + b[row + first + k]);
                store(found->values[first / GROUP] + row + column, largest);
            }
        }
}

/*
 * The sum starts from an offset whose last place is the group's, so each addition rounds a product
 * as the shift would. SrcB's parts were made larger by TIE_BREAKER: that turns each tie away from
 * zero, and is too little to carry any other product across one. Fused or not, the sum is the same.
 */
#define TIE_BREAKER (1 + 0x1p-16F)

/* One and a half times a power of two, so that no sum of either sign changes its exponent. */
INLINE ints offset_for(ints exponent, int shift) {
    return shift_left(exponent + (EXTRA_BITS - shift), FRACTION_BITS) | 1 << (FRACTION_BITS - 1);
}

static TARGET void sum_groups_in_floats(struct per_group *sums, const float *b, const float *a,
                                        const struct per_group *exponents, unsigned rows,
                                        int shift) {
    for (unsigned first = 0; first < FACE_SIDE; first += GROUP)
        for (unsigned column = 0; column < FACE_SIDE; column += LANES) {
            floats a_rows[GROUP];
            UNROLL
            for (unsigned k = 0; k < GROUP; k++)
                a_rows[k] = (floats)load(a + (first + k) * FACE_SIDE + column);
            for (size_t row = 0; row < rows * FACE_SIDE; row += FACE_SIDE) {
                ints offset =
                    offset_for(load(exponents->values[first / GROUP] + row + column), shift);
                floats sum = (floats)offset;
                UNROLL
                for (unsigned k = 0; k < GROUP; k++)
                    sum += a_rows[k] * b[row + first + k];
                store(sums->values[first / GROUP] + row + column, (ints)sum - offset);
            }
        }
}

static TARGET void step_face_in_floats(struct maths_mode mode, uint32_t *dst, const float *b,
                                       const float *a, const struct per_group *exponents,
                                       unsigned rows, int shift) {
    struct per_group sums;
    sum_groups_in_floats(&sums, b, a, exponents, rows, shift);
    for (size_t i = 0; i < rows * FACE_SIDE; i += LANES) {
        struct term first = {load(sums.values[0] + i), load(exponents->values[0] + i) - shift};
        struct term second = {load(sums.values[1] + i), load(exponents->values[1] + i) - shift};
        store(dst + i, accumulate_two(mode, load(dst + i), first, second));
    }
}

/* One face of the result. Each phase runs through all of K before the next begins. */
static TARGET void multiply_faces_in_floats(struct maths_mode mode, uint32_t *dst,
                                            const struct factors *b, const struct factors *a,
                                            const struct face_product *faces, unsigned phases) {
    struct per_group exponents[2];
    for (unsigned k = 0; k < faces->depth; k++)
        find_exponents(&exponents[k], b->exponents + faces->left[k], a->exponents + faces->right[k],
                       faces->rows);
    for (unsigned phase = 0; phase < phases; phase++)
        for (unsigned k = 0; k < faces->depth; k++)
            step_face_in_floats(mode, dst, b->parts[!!(phase & PHASE_LOW_B)] + faces->left[k],
                                a->parts[!!(phase & PHASE_LOW_A)] + faces->right[k], &exponents[k],
                                faces->rows, phase_shift(phase));
}

static TARGET void multiply_faces(struct maths_mode mode, uint32_t *dst, const uint32_t *b,
                                  const uint32_t *a, const struct face_product *faces,
                                  unsigned phases) {
    for (unsigned phase = 0; phase < phases; phase++)
        for (unsigned k = 0; k < faces->depth; k++)
            for (unsigned row = 0; row < faces->rows * FACE_SIDE; row += FACE_SIDE)
                step_row(mode, dst + row, b + faces->left[k] + row, a + faces->right[k], phase);
}

static TARGET void matmul(struct maths_mode mode, uint32_t *dst, const struct maths_source *left,
                          const struct maths_source *right, unsigned phases) {
    struct factors b, a;
    bool fits_floats =
        split(&b, left, B_PART_BITS, TIE_BREAKER) && split(&a, right, A_PART_BITS, 1);
    unsigned count = maths_faces_down(left->shape) * maths_faces_across(right->shape);
    for (unsigned face = 0; face < count; face++, dst += FACE_VALUES) {
        struct face_product faces = face_product(left->shape, right->shape, face);
        if (fits_floats)
            multiply_faces_in_floats(mode, dst, &b, &a, &faces, phases);
        else
            multiply_faces(mode, dst, left->tile.values, right->tile.values, &faces, phases);
    }
}
