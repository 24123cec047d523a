/* The instructions that multiply, and the estimates. */
#include <math.h>
#include <string.h>

#include "host/tensix/vector/instruction.h"

/* Modes. The first two are Blackhole's. An indirect register's number is in each lane of LReg 7. */
enum { NEGATES_PRODUCT = 1, NEGATES_ADDEND = 2, INDIRECT_FACTOR = 4, INDIRECT_RESULT = 8 };
enum { HALVES = 2, LONG_LAST_PIECE = 1, KEEPS_SIGN = 4, THREE_PIECES = 8 };
enum { TABLE_INPUT = 3, TABLE_OFFSETS = 4, POINTER_REGISTER = 7 };

static const struct vector ZEROS;

static struct vector negated_if(bool negates, const struct vector *value) {
    return VECTOR_OF(value->lanes[i] ^ (negates ? SIGN_BIT : 0));
}

static struct vector multiply_add(const struct instruction *in, const struct vector *a,
                                  const struct vector *b, const struct vector *c) {
    struct vector result;
    vector_multiply_add(in->unit->is_wormhole, &result, a, b, c);
    return result;
}

static struct vector first_factor(struct instruction *in) {
    if (!(in->mode & INDIRECT_FACTOR))
        return *operand(in, CRADLE_OPERAND_A);
    const uint32_t *numbers = read_register(in, POINTER_REGISTER)->lanes;
    return VECTOR_OF(read_register(in, numbers[i] % CRADLE_VECTOR_REGISTERS)->lanes[i]);
}

static void put_directly_or_not(struct instruction *in, const struct vector *value) {
    if (in->is_named || !(in->mode & INDIRECT_RESULT))
        return put_result(in, value);
    const struct vector numbers = *read_register(in, POINTER_REGISTER);
    EACH_LANE (i)
        write_register(in, numbers.lanes[i] % CRADLE_VECTOR_REGISTERS, value,
                       vector_enabled(in->unit) & 1U << i);
}

static void put_multiply_add(struct instruction *in, const struct vector *a, const struct vector *b,
                             const struct vector *c) {
    if (in->unit->is_wormhole && in->mode & (NEGATES_PRODUCT | NEGATES_ADDEND))
        return refuse(in);
    const struct vector factor = negated_if(in->mode & NEGATES_PRODUCT, a);
    const struct vector addend = negated_if(in->mode & NEGATES_ADDEND, c);
    const struct vector result = multiply_add(in, &factor, b, &addend);
    put_directly_or_not(in, &result);
}

void do_multiply_add(struct instruction *in) {
    const struct vector a = first_factor(in);
    put_multiply_add(in, &a, operand(in, CRADLE_OPERAND_B), operand(in, CRADLE_OPERAND_C));
}

static void with_scalar(struct instruction *in, bool adds) {
    const struct vector scalar = VECTOR_OF(field(in, 8, 16) << 16), ones = VECTOR_OF(FLOAT_ONE);
    if (in->mode & ~(unsigned)INDIRECT_RESULT)
        refuse(in);
    else
        put_multiply_add(in, &scalar, adds ? &ones : old_result(in),
                         adds ? old_result(in) : &ZEROS);
}

void do_multiply_scalar(struct instruction *in) {
    with_scalar(in, false);
}

void do_add_scalar(struct instruction *in) {
    with_scalar(in, true);
}

void do_product(struct instruction *in) {
    const struct vector b = *operand(in, CRADLE_OPERAND_B), c = *operand(in, CRADLE_OPERAND_C);
    const struct vector product = multiply_add(in, &b, &c, &ZEROS);
    put_result(in, &product);
    struct variable *result = variable_at(in, CRADLE_RESULT);
    if (result) {
        result->factors[0] = b;
        result->factors[1] = c;
        result->is_product = true;
    }
}

static const struct variable *temporary_product(struct instruction *in,
                                                enum cradle_vector_word word) {
    const struct variable *variable = variable_at(in, word);
    return variable && variable->is_product && in->command->op & CRADLE_VECTOR_TEMPORARY(word)
               ? variable
               : NULL;
}

void do_sum(struct instruction *in) {
    const struct variable *left = temporary_product(in, CRADLE_OPERAND_B);
    const struct variable *right = temporary_product(in, CRADLE_OPERAND_C);
    const struct vector *b = operand(in, CRADLE_OPERAND_B), ones = VECTOR_OF(FLOAT_ONE);
    const struct vector c =
        negated_if(in->mode, right && !left ? &right->factors[0] : operand(in, CRADLE_OPERAND_C));
    const struct vector sum = left ? multiply_add(in, &left->factors[0], &left->factors[1], &c)
                                   : multiply_add(in, &c, right ? &right->factors[1] : &ones, b);
    put_result(in, &sum);
}

/* A float is compared with a literal zero by its own bits, so -0 is less. */
static struct vector difference(struct instruction *in) {
    const struct vector *b = operand(in, CRADLE_OPERAND_B), *c = operand(in, CRADLE_OPERAND_C);
    if (!(in->mode & CRADLE_AS_FLOATS))
        return VECTOR_OF(b->lanes[i] - c->lanes[i]);
    if (in->command->op & CRADLE_VECTOR_SCALAR(CRADLE_OPERAND_C) && !(c->lanes[0] & MAGNITUDE))
        return *b;
    const struct vector minus_ones = VECTOR_OF(SIGN_BIT | FLOAT_ONE);
    return multiply_add(in, c, &minus_ones, b);
}

static unsigned relation_to_zero(uint32_t word) {
    return word & SIGN_BIT ? CRADLE_IF_LESS : word ? CRADLE_IF_GREATER : CRADLE_IF_EQUAL;
}

void do_compare(struct instruction *in) {
    const struct vector value = difference(in);
    const unsigned relations = in->mode;
    PUT(in, relation_to_zero(value.lanes[i]) & relations ? ALL_LANES : 0);
}

void do_multiply_integers(struct instruction *in) {
    enum { UPPER = 1, RESERVED = 2 };
    const struct vector a = first_factor(in), *b = operand(in, CRADLE_OPERAND_B);
    const struct vector *c = operand(in, CRADLE_OPERAND_C);
    if (in->mode & RESERVED || LANES_WHERE(c->lanes[i]))
        return refuse(in);
    unsigned shift = in->mode & UPPER ? FRACTION_BITS : 0;
    const struct vector product =
        VECTOR_OF((uint64_t)(a.lanes[i] & FRACTION) * (b->lanes[i] & FRACTION) >> shift & FRACTION);
    put_directly_or_not(in, &product);
}

/* The tables: a line for each piece of the input's magnitude */

struct line {
    uint32_t slope, offset;
};

static uint32_t float_bits(float value) {
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    return word;
}

static uint32_t from_table_byte(uint32_t byte) {
    return byte == 0xFF ? 0 : byte >> 7 << 31 | (BIAS - (byte >> 4 & 7)) << 23 | (byte & 0xF) << 19;
}

/* The highest exponent stands for zero. */
static uint32_t from_table_half(uint32_t half) {
    return (half & 0x7C00) == 0x7C00 ? from_half(half) & ~EXPONENT_MASK : from_half(half);
}

static struct line line_at(struct instruction *in, bool is_wide, unsigned lane,
                           uint32_t magnitude) {
    unsigned piece = (magnitude >= float_bits(1)) + (magnitude >= float_bits(2));
    uint32_t first = read_register(in, piece)->lanes[lane];
    if (!is_wide)
        return (struct line){from_table_byte(first >> 8 & 0xFF), from_table_byte(first & 0xFF)};
    if (in->mode & HALVES && in->mode & THREE_PIECES)
        return (struct line){from_table_half(first >> 16), from_table_half(first & 0xFFFF)};
    uint32_t second = read_register(in, TABLE_OFFSETS + piece)->lanes[lane];
    if (!(in->mode & HALVES))
        return (struct line){first, second};
    const float middles[] = {0.5F, 1.5F, in->mode & LONG_LAST_PIECE ? 4 : 3};
    unsigned shift = magnitude >= float_bits(middles[piece]) ? 16 : 0;
    return (struct line){from_table_half(first >> shift & 0xFFFF),
                         from_table_half(second >> shift & 0xFFFF)};
}

static void look_up(struct instruction *in, bool is_wide) {
    const uint32_t *input = read_register(in, TABLE_INPUT)->lanes;
    const struct vector magnitudes = VECTOR_OF(input[i] & MAGNITUDE);
    struct vector slopes, offsets;
    EACH_LANE (i) {
        const struct line line = line_at(in, is_wide, i, magnitudes.lanes[i]);
        slopes.lanes[i] = line.slope;
        offsets.lanes[i] = line.offset;
    }
    struct vector result = multiply_add(in, &slopes, &magnitudes, &offsets);
    if (in->mode & KEEPS_SIGN)
        result = VECTOR_OF(merge_bits(result.lanes[i], input[i], SIGN_BIT));
    put_directly_or_not(in, &result);
}

void do_table(struct instruction *in) {
    look_up(in, false);
}

void do_wide_table(struct instruction *in) {
    look_up(in, true);
}

/* The estimates, of a magnitude. Their tables go by its first seven fraction bits */

/* The reciprocal of the middle of that interval, to the nearest. */
static uint32_t estimate_reciprocal(uint32_t word) {
    if (exponent_of(word) == 0 || exponent_of(word) >= 2 * BIAS - 1)
        return exponent_of(word) ? 0 : EXPONENT_MASK;
    uint32_t middle = 257 + 2 * (word >> 16 & 0x7F);
    return (2 * BIAS - 1 - exponent_of(word)) << FRACTION_BITS |
           ((0x10000 + middle / 2) / middle & 0x7F) << 16;
}

/* The exponential of the start of that interval, cut. The input's lower half passes through. */
static uint32_t estimate_exponential(uint32_t word) {
    if (exponent_of(word) == 0)
        return FLOAT_ONE;
    uint32_t upper = word & 0xFFFF0000;
    float start;
    memcpy(&start, &upper, sizeof start);
    float value = start < 0x1p-6F ? 1 + 0x1p-7F : start < 2 ? expf(start) : 4;
    return merge_bits(float_bits(value), word, 0xFFFF);
}

void do_estimate(struct instruction *in) {
    enum { RECIPROCAL, RECIPROCAL_IF_NEGATIVE };
    const uint32_t *c = operand(in, CRADLE_OPERAND_C)->lanes;
    if (in->mode == RECIPROCAL) {
        PUT(in, (c[i] & SIGN_BIT) | estimate_reciprocal(c[i] & MAGNITUDE));
    } else if (in->mode == RECIPROCAL_IF_NEGATIVE) {
        const uint32_t *b = operand(in, CRADLE_OPERAND_B)->lanes;
        PUT(in, b[i] & SIGN_BIT ? estimate_reciprocal(c[i] & MAGNITUDE) : c[i]);
    } else {
        PUT(in, (c[i] & SIGN_BIT) | estimate_exponential(c[i] & MAGNITUDE));
    }
}
