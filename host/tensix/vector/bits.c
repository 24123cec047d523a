/* The instructions that move words, work on them as integers, or take floats apart. */
#include "host/tensix/vector/instruction.h"

/* In most modes: the operand is in the instruction. */
enum { IMMEDIATE = 1 };

static const uint32_t *lanes_of_c(struct instruction *in) {
    return operand(in, CRADLE_OPERAND_C)->lanes;
}

/* The immediate in every lane, if the mode says so; or else what the result's register holds. */
static struct vector immediate_or_old(struct instruction *in, uint32_t immediate) {
    return in->mode & IMMEDIATE ? VECTOR_OF(immediate) : *old_result(in);
}

/* Three instructions can test their result, and then invert the flags. */
static void put_and_test(struct instruction *in, const struct vector *value, bool tests,
                         uint32_t passing) {
    enum { INVERTS = 8 };
    put_result(in, value);
    uint32_t flags = tests ? passing : in->unit->flags.set;
    if (in->is_named || in->target < CRADLE_WORK_REGISTERS)
        set_enabled_flags(in->unit, in->mode & INVERTS ? ~flags : flags);
}

/* Half of a word is loaded at a time, so the half that stays does not count as read. */
void do_load_scalar(struct instruction *in) {
    enum { BFLOAT16, HALF, UNSIGNED, SIGNED = 4, UPPER = 8, LOWER = 10 };
    const uint32_t *old = in->unit->registers[in->target].lanes, value = field(in, 0, 16);
    if (in->mode == BFLOAT16 || in->mode == HALF)
        PUT(in, in->mode == HALF ? from_half(value) : value << 16);
    else if (in->mode == UNSIGNED || in->mode == SIGNED)
        PUT(in, in->mode == SIGNED ? (uint32_t)(int16_t)value : value);
    else if (in->mode == UPPER)
        PUT(in, merge_bits(old[i], value << 16, 0xFFFF0000));
    else if (in->mode == LOWER)
        PUT(in, merge_bits(old[i], value, 0xFFFF));
    else
        refuse(in);
}

void do_move(struct instruction *in) {
    enum { NEGATES = 1, EVERY_LANE, SPECIAL = 8, GENERATOR = 9 };
    if (in->mode == SPECIAL && field(in, 8, 4) == GENERATOR) {
        const struct vector drawn = draw_random(in);
        put_result(in, &drawn);
    } else if (in->mode == EVERY_LANE && !in->is_named) {
        write_register(in, in->target, operand(in, CRADLE_OPERAND_C), ALL_LANES);
    } else if (in->mode <= EVERY_LANE) {
        const uint32_t *c = lanes_of_c(in), flipped = in->mode == NEGATES ? SIGN_BIT : 0;
        PUT(in, c[i] ^ flipped);
    } else {
        refuse(in);
    }
}

void do_assign(struct instruction *in) {
    write_named(in, CRADLE_RESULT, operand(in, CRADLE_OPERAND_C), vector_enabled(in->unit));
}

/* A NaN keeps its sign. */
void do_absolute(struct instruction *in) {
    enum { OF_FLOAT = 1 };
    const uint32_t *c = lanes_of_c(in);
    if (in->mode & OF_FLOAT)
        PUT(in, (c[i] & MAGNITUDE) > EXPONENT_MASK ? c[i] : c[i] & MAGNITUDE);
    else
        PUT(in, c[i] & SIGN_BIT ? -c[i] : c[i]);
}

void do_add_integers(struct instruction *in) {
    enum { SUBTRACTS = 2, NO_TEST = 4 };
    const uint32_t *c = lanes_of_c(in);
    const struct vector b = immediate_or_old(in, (uint32_t)signed_immediate(in));
    bool subtracts = (in->mode & (IMMEDIATE | SUBTRACTS)) == SUBTRACTS,
         tests = !(in->mode & NO_TEST);
    const struct vector sum = VECTOR_OF(subtracts ? c[i] - b.lanes[i] : c[i] + b.lanes[i]);
    put_and_test(in, &sum, tests, tests ? LANES_WHERE(sum.lanes[i] & SIGN_BIT) : 0);
}

void do_shift(struct instruction *in) {
    enum { KEEPS_SIGN = 2, SHIFTS_C = 4 };
    if (in->unit->is_wormhole && in->mode > IMMEDIATE)
        return refuse(in);
    bool is_immediate = in->mode & IMMEDIATE, keeps_sign = in->mode & KEEPS_SIGN;
    const uint32_t *words =
        is_immediate && in->mode & SHIFTS_C ? lanes_of_c(in) : old_result(in)->lanes;
    const struct vector counts =
        is_immediate ? VECTOR_OF((uint32_t)signed_immediate(in)) : *operand(in, CRADLE_OPERAND_C);
    PUT(in, shifted(words[i], counts.lanes[i], keeps_sign));
}

/* Blackhole can take it from a register of its own. */
static const uint32_t *other_operand(struct instruction *in) {
    enum { HAS_B = 1 };
    return in->mode & HAS_B && !in->unit->is_wormhole ? operand(in, CRADLE_OPERAND_B)->lanes
                                                      : old_result(in)->lanes;
}

void do_and(struct instruction *in) {
    const uint32_t *b = other_operand(in), *c = lanes_of_c(in);
    PUT(in, b[i] & c[i]);
}

void do_or(struct instruction *in) {
    const uint32_t *b = other_operand(in), *c = lanes_of_c(in);
    PUT(in, b[i] | c[i]);
}

void do_xor(struct instruction *in) {
    const uint32_t *b = old_result(in)->lanes, *c = lanes_of_c(in);
    PUT(in, b[i] ^ c[i]);
}

void do_not(struct instruction *in) {
    const uint32_t *c = lanes_of_c(in);
    PUT(in, ~c[i]);
}

void do_leading_zeros(struct instruction *in) {
    enum { TESTS = 2, DROPS_SIGN = 4 };
    const uint32_t *c = lanes_of_c(in), kept = in->mode & DROPS_SIGN ? MAGNITUDE : ALL_LANES;
    const struct vector counts = VECTOR_OF(c[i] & kept ? (uint32_t)__builtin_clz(c[i] & kept) : 32);
    put_and_test(in, &counts, in->mode & TESTS, LANES_WHERE(c[i] & kept));
}

void do_get_exponent(struct instruction *in) {
    enum { BIASED = 1, TESTS = 2 };
    const uint32_t *c = lanes_of_c(in), bias = in->mode & BIASED ? 0 : BIAS;
    const struct vector exponents = VECTOR_OF(exponent_of(c[i]) - bias);
    bool tests = in->mode & TESTS;
    put_and_test(in, &exponents, tests, tests ? LANES_WHERE(exponents.lanes[i] & SIGN_BIT) : 0);
}

void do_get_fraction(struct instruction *in) {
    enum { ALONE = 1 };
    const uint32_t *c = lanes_of_c(in), hidden = in->mode & ALONE ? 0 : HIDDEN_BIT;
    PUT(in, (c[i] & FRACTION) | hidden);
}

/* C, with the bits of `mask` from the immediate or the result's register, shifted left. */
static void replace_field(struct instruction *in, uint32_t immediate, unsigned shift,
                          uint32_t mask) {
    const uint32_t *c = lanes_of_c(in);
    const struct vector source = immediate_or_old(in, immediate);
    PUT(in, merge_bits(c[i], source.lanes[i] << shift, mask));
}

void do_set_exponent(struct instruction *in) {
    enum { FROM_FLOAT = 2 };
    replace_field(in, field(in, 12, 8), in->mode == FROM_FLOAT ? 0 : FRACTION_BITS, EXPONENT_MASK);
}

void do_set_fraction(struct instruction *in) {
    replace_field(in, field(in, 12, 12) << 11, 0, FRACTION);
}

void do_set_sign(struct instruction *in) {
    replace_field(in, field(in, 12, 1) << 31, 0, SIGN_BIT);
}

/* The exponent wraps round, but infinity and NaN stay as they are. */
void do_scale(struct instruction *in) {
    enum { ADDS = 1 };
    const uint32_t *c = lanes_of_c(in), exponent = field(in, 12, 8) << FRACTION_BITS;
    if (in->mode & ADDS)
        PUT(in, ~c[i] & EXPONENT_MASK ? merge_bits(c[i], c[i] + exponent, EXPONENT_MASK) : c[i]);
    else
        PUT(in, merge_bits(c[i], exponent, EXPONENT_MASK));
}
