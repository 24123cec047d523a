/* Rounding to fewer bits, and between floats and integers that have a sign and a magnitude. */
#include <string.h>

#include "host/tensix/vector/instruction.h"

enum rounding { HALF_AWAY, STOCHASTIC, TOWARDS_ZERO };

enum conversion {
    TO_10_BITS,
    TO_7_BITS,
    FLOAT_TO_UINT8,
    FLOAT_TO_INT8,
    INTEGER_TO_UINT8,
    INTEGER_TO_INT8,
    FLOAT_TO_UINT16,
    FLOAT_TO_INT16,
    SHIFT_IS_IMMEDIATE, /* a flag */
};

/* Of a number with 23 fraction bits. It goes up if those reach the threshold. */
static uint32_t whole_part(uint64_t number, uint32_t threshold) {
    return (uint32_t)(number >> FRACTION_BITS) + ((number & FRACTION) >= threshold);
}

/* A NaN becomes infinity, and a denormal or -0 becomes 0. */
static uint32_t narrowed(uint32_t word, unsigned dropped, uint32_t threshold) {
    uint32_t goes_up = (word << (FRACTION_BITS - dropped) & FRACTION) >= threshold;
    if (exponent_of(word) == TOP_EXPONENT)
        return word & ~FRACTION;
    return exponent_of(word) ? ((word >> dropped) + goes_up) << dropped : 0;
}

static uint32_t magnitude_of_float(uint32_t word, uint32_t threshold) {
    int exponent = (int)exponent_of(word) - BIAS;
    if (exponent < -1 || exponent >= 16)
        return exponent < 0 ? 0 : MAGNITUDE;
    return whole_part((uint64_t)((word & FRACTION) | HIDDEN_BIT) << (exponent + 1) >> 1, threshold);
}

static uint32_t magnitude_of_integer(uint32_t word, uint32_t shift, uint32_t threshold) {
    return whole_part((uint64_t)(word & MAGNITUDE) << FRACTION_BITS >> shift % 32, threshold);
}

/* An unsigned result is the magnitude's. */
static uint32_t clamped(enum conversion conversion, uint32_t word, uint32_t magnitude) {
    bool is_signed = conversion & 1;
    uint32_t limit = (conversion >= FLOAT_TO_UINT16 ? UINT16_MAX : UINT8_MAX) >> is_signed;
    return MIN(magnitude, limit) | (is_signed && magnitude ? word & SIGN_BIT : 0);
}

static struct vector thresholds_of(struct instruction *in, enum rounding rounding) {
    if (rounding != STOCHASTIC)
        return VECTOR_OF(rounding == HALF_AWAY ? HIDDEN_BIT / 2 : FRACTION);
    const struct vector drawn = draw_random(in);
    return VECTOR_OF(drawn.lanes[i] & FRACTION);
}

void do_round(struct instruction *in) {
    enum rounding rounding = field(in, 21, 3);
    enum conversion conversion = in->mode % SHIFT_IS_IMMEDIATE;
    if (rounding > (in->unit->is_wormhole ? STOCHASTIC : TOWARDS_ZERO))
        return refuse(in);
    const uint32_t *c = operand(in, CRADLE_OPERAND_C)->lanes;
    const struct vector thresholds = thresholds_of(in, rounding);
    const uint32_t *at = thresholds.lanes;
    if (conversion <= TO_7_BITS) {
        PUT(in, narrowed(c[i], conversion == TO_7_BITS ? 16 : 13, at[i]));
    } else if (conversion == INTEGER_TO_UINT8 || conversion == INTEGER_TO_INT8) {
        const struct vector shifts = in->mode & SHIFT_IS_IMMEDIATE ? VECTOR_OF(field(in, 16, 5))
                                                                   : *operand(in, CRADLE_OPERAND_B);
        PUT(in, clamped(conversion, c[i], magnitude_of_integer(c[i], shifts.lanes[i], at[i])));
    } else {
        PUT(in, clamped(conversion, c[i], magnitude_of_float(c[i], at[i])));
    }
}

static uint32_t to_nearest_float(uint32_t word) {
    const float value = (float)(int32_t)(word & MAGNITUDE);
    uint32_t magnitude;
    memcpy(&magnitude, &value, sizeof magnitude);
    return (word & SIGN_BIT) | magnitude;
}

/* Seven of the bits that do not fit are weighed against as many random ones. */
static uint32_t to_float_at_random(uint32_t word, uint32_t random) {
    uint32_t magnitude = word & MAGNITUDE;
    if (magnitude < 2 * HIDDEN_BIT)
        return to_nearest_float(word);
    unsigned zeros = (unsigned)__builtin_clz(magnitude);
    bool goes_up = (magnitude << zeros & 0xFE) > (random >> 9 & 0xFE);
    return to_nearest_float(word & ~(0xFFU >> zeros)) + goes_up;
}

/* The last two modes are Blackhole's. The first of them was meant to convert, but does not. */
void do_cast(struct instruction *in) {
    enum { TO_NEAREST, AT_RANDOM, ABSOLUTE, SIGN_FORM };
    const uint32_t *c = operand(in, CRADLE_OPERAND_C)->lanes;
    if (in->mode > (in->unit->is_wormhole ? AT_RANDOM : SIGN_FORM)) {
        refuse(in);
    } else if (in->mode == TO_NEAREST) {
        PUT(in, to_nearest_float(c[i]));
    } else if (in->mode == AT_RANDOM) {
        const struct vector drawn = draw_random(in);
        PUT(in, to_float_at_random(c[i], drawn.lanes[i]));
    } else {
        PUT(in, in->mode == SIGN_FORM ? other_sign_form(c[i]) : c[i] & SIGN_BIT ? -c[i] : c[i]);
    }
}

void do_change_form(struct instruction *in) {
    const uint32_t *c = operand(in, CRADLE_OPERAND_C)->lanes;
    PUT(in, in->mode ? other_sign_form(c[i]) : twos_complement(c[i]));
}
