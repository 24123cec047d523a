/*
 * The SFPU's multiply-add. The product keeps three bits more than a float, the last of them sticky;
 * the sum is rounded to even; denormals are zeros. The chips differ in NaNs, in the sign of a zero,
 * and at the edge of underflow.
 *
 * It works on eight lanes at once, so nothing branches: a condition is all ones or zero in each.
 */
#include <string.h>

#include "host/tensix/vector/instruction.h"

#define LANE static inline __attribute__((always_inline))
#define QUIET_NAN 0x7FC00000U

enum { GUARD_BITS = 3, POINT = FRACTION_BITS + GUARD_BITS };

typedef int32_t words __attribute__((vector_size(ROW_LANES * sizeof(int32_t))));
typedef float floats __attribute__((vector_size(sizeof(words))));

/* These stay macros, since a function that takes a vector has an ABI for each instruction set. */
#define ALL(value) ((words){0} + (int32_t)(value))
#define PICK(condition, yes, no) (((condition) & (yes)) | (~(condition) & (no)))
#define LARGER(a, b) PICK((a) > (b), a, b)
#define SMALLER(a, b) PICK((a) < (b), a, b)

/* digits * 2^(exponent - BIAS - POINT) */
struct term {
    words sign; /* a condition */
    words exponent;
    words digits;
};

LANE void split(struct term *term, const words *word) {
    term->sign = *word < 0;
    term->exponent = *word >> FRACTION_BITS & TOP_EXPONENT;
    term->digits = (term->exponent != 0) & ((*word & ALL(FRACTION)) | ALL(HIDDEN_BIT));
}

/* In halves of 12 bits, so that no part needs more than a lane's 32. */
LANE void multiply(struct term *product, const struct term *a, const struct term *b) {
    words x = a->digits, y = b->digits, low = (x & 0xFFF) * (y & 0xFFF);
    words middle = (x >> 12) * (y & 0xFFF) + (x & 0xFFF) * (y >> 12) + (low >> 12);
    words sticky = (((middle & 0xFF) | (low & 0xFFF)) != 0) & 1;
    product->sign = a->sign ^ b->sign;
    product->exponent = a->exponent + b->exponent - BIAS;
    product->digits = (((x >> 12) * (y >> 12) << 4) + (middle >> 8)) | sticky;
}

/* A term that is shifted out altogether leaves no sticky bit. */
LANE void add_aligned(struct term *sum, const struct term *term) {
    words distance = SMALLER(sum->exponent - term->exponent, ALL(31));
    words kept = term->digits >> distance;
    kept |= (kept != 0) & (kept << distance != term->digits) & 1;
    sum->digits += PICK(term->sign, -kept, kept);
}

/* The magnitude is 0 on underflow, and infinity on overflow. */
LANE void round_sum(bool is_wormhole, words *magnitude, const struct term *sum) {
    words digits = PICK(sum->digits < 0, -sum->digits, sum->digits);
    /* With the bit after the highest cleared, the conversion cannot round up to the next power. */
    words as_float = (words) __builtin_convertvector((digits & ~(digits >> 1)) | 1, floats);
    words excess = (as_float >> FRACTION_BITS) - BIAS - POINT, exponent = sum->exponent + excess;
    if (!is_wormhole)
        excess += (exponent <= 0) & 1;
    words right = excess & (excess > 0), left = -excess & (excess < 0);
    words lost = digits & (is_wormhole ? ALL(1) : right | 1);
    words normal = digits >> right << left | ((right != 0) & (lost != 0) & 1);
    words in_range = (exponent > 0) & (exponent < TOP_EXPONENT);
    words word = (exponent & in_range) << FRACTION_BITS | (normal >> GUARD_BITS & ALL(FRACTION));
    word += ((normal & 7) + (word & 1) > 4) & 1;
    word = PICK(exponent >= TOP_EXPONENT, ALL(EXPONENT_MASK), word);
    *magnitude = word & (digits != 0) & (word >= ALL(HIDDEN_BIT));
    if (is_wormhole)
        *magnitude &= exponent >= 0;
}

LANE void multiply_add(bool is_wormhole, words *result, const words *a, const words *b,
                       const words *c) {
    const words infinity = ALL(EXPONENT_MASK), sign_bit = ALL(SIGN_BIT);
    struct term x, y, product, addend;
    split(&x, a);
    split(&y, b);
    split(&addend, c);
    addend.digits <<= GUARD_BITS;
    multiply(&product, &x, &y);

    words larger = LARGER(*a & ~sign_bit, *b & ~sign_bit), has_infinity = larger >= infinity;
    words overflows = has_infinity | (product.exponent >= TOP_EXPONENT);
    words adds_infinity = (*c & ~sign_bit) == infinity, adds_nan = (*c & ~sign_bit) > infinity;
    words makes_nan =
        (larger > infinity) | (has_infinity & (product.digits == 0)) |
        (adds_infinity & (product.sign ^ addend.sign) & (is_wormhole ? overflows : has_infinity));

    words counts = (product.digits != 0) & (product.exponent >= 0), magnitude;
    product.exponent = counts & SMALLER(product.exponent, ALL(TOP_EXPONENT));
    product.digits &= counts;
    struct term sum = {.exponent = LARGER(product.exponent, addend.exponent)};
    add_aligned(&sum, &product);
    add_aligned(&sum, &addend);
    round_sum(is_wormhole, &magnitude, &sum);

    words sign = PICK(sum.digits == 0, product.sign & addend.sign, sum.digits) & sign_bit;
    words finite = magnitude | (is_wormhole ? sign & (magnitude != 0) : sign);
    words number =
        PICK(adds_infinity, *c, PICK(overflows, (product.sign & sign_bit) | infinity, finite));
    /* Wormhole's NaN takes in the bits of the sum. */
    words nan = (PICK(makes_nan, product.sign, addend.sign) & sign_bit) | infinity | 1 | magnitude;
    *result = PICK(makes_nan | adds_nan, is_wormhole ? nan : ALL(QUIET_NAN), number);
}

LANE void multiply_add_rows(bool is_wormhole, uint32_t *result, const uint32_t *a,
                            const uint32_t *b, const uint32_t *c) {
    for (unsigned first = 0; first < VECTOR_LANES; first += ROW_LANES) {
        words x, y, z, row;
        memcpy(&x, a + first, sizeof x);
        memcpy(&y, b + first, sizeof y);
        memcpy(&z, c + first, sizeof z);
        if (is_wormhole)
            multiply_add(true, &row, &x, &y, &z);
        else
            multiply_add(false, &row, &x, &y, &z);
        memcpy(result + first, &row, sizeof row);
    }
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void rows_with_avx2(bool is_wormhole, uint32_t *result,
                                                           const uint32_t *a, const uint32_t *b,
                                                           const uint32_t *c) {
    multiply_add_rows(is_wormhole, result, a, b, c);
}
#endif

void vector_multiply_add(bool is_wormhole, struct vector *result, const struct vector *a,
                         const struct vector *b, const struct vector *c) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return rows_with_avx2(is_wormhole, result->lanes, a->lanes, b->lanes, c->lanes);
#endif
    multiply_add_rows(is_wormhole, result->lanes, a->lanes, b->lanes, c->lanes);
}
