/*
 * The packer's conversions, from DST's words to L1's elements. A float is first rounded to an
 * intermediate format, then clamped by ReLU, then converted to the buffer's or added to L1.
 */
#pragma once

#include "host/tensix/maths/vector.h"

enum { BLOCK_FRACTION_BITS = 6, QUIET_NAN = 0x7FC00000 };

/* What is done to every float, worked out once. */
struct pack_steps {
    bool rounds;
    int32_t keep;     /* the bits of the intermediate format */
    int32_t smallest; /* any magnitude below this becomes +0 */
    enum maths_relu relu;
    int32_t threshold;
};

INLINE int intermediate_fraction_bits(struct maths_mode mode, enum data_format format) {
    if (format_is_block(format) && !mode.bfp8_pack_precise)
        return BLOCK_FRACTION_BITS;
    if (!mode.dst_32_bit || format == FORMAT_BFLOAT16)
        return BFLOAT16_FRACTION_BITS;
    return format == FORMAT_TF32 ? TF32_FRACTION_BITS : FRACTION_BITS;
}

INLINE struct pack_steps pack_steps(struct maths_mode mode, const struct maths_pack *how) {
    int32_t unit = 1 << (FRACTION_BITS - intermediate_fraction_bits(mode, how->layout.format));
    return (struct pack_steps){
        .rounds = unit > 1,
        .keep = -unit,
        /* A denormal of 32-bit DST is flushed after rounding, and one of 16-bit DST before. */
        .smallest = (1 << FRACTION_BITS) - (mode.dst_32_bit ? unit / 2 : 0),
        .relu = how->relu,
        .threshold = (how->relu_threshold & INT16_MAX) << 16,
    };
}

/* Half away from zero. A NaN becomes infinity. */
INLINE ints round_float(ints value, struct pack_steps steps) {
    ints magnitude = lesser(value & MAGNITUDE, all(EXPONENT));
    ints rounded = (magnitude - steps.keep / 2) & steps.keep;
    return ((value & SIGN) | rounded) & (magnitude >= steps.smallest);
}

INLINE ints apply_relu(ints value, struct pack_steps steps) {
    value = greater(value, all(0));
    if (steps.relu == MATHS_RELU_MIN_THRESHOLD)
        return value & (value > steps.threshold);
    if (steps.relu == MATHS_RELU_MAX_THRESHOLD) /* it compares only 10 bits of the fraction */
        return choose((value & KEEP_TF32) > steps.threshold, all(steps.threshold), value);
    return value;
}

INLINE ints read_float(const uint32_t *values, struct pack_steps steps) {
    ints value = load(values);
    if (steps.rounds)
        value = round_float(value, steps);
    return steps.relu == MATHS_RELU_NONE ? value : apply_relu(value, steps);
}

INLINE ints flush_keeping_sign(ints value) {
    return flush(value) | (value & SIGN);
}

INLINE ints is_nan(ints value) {
    return (value & MAGNITUDE) > EXPONENT;
}

INLINE ints add_float32(ints old, ints value) {
    ints sum = (ints)((floats)flush_keeping_sign(old) + (floats)flush_keeping_sign(value));
    return choose(is_nan(sum), all(QUIET_NAN), flush_keeping_sign(sum));
}

/* To nearest even. A NaN in L1 counts as greater than any finite value, and less than infinity. */
INLINE ints add_bfloat16(ints old, ints value) {
    ints overflow = choose((value & MAGNITUDE) == EXPONENT, value, old & (SIGN | EXPONENT));
    ints sum = choose(is_nan(old), overflow, add_float32(old, value));
    return sum + 0x7FFF + (sum >> 16 & 1);
}

static TARGET void pack_float32(uint8_t *elements, const uint32_t *values, unsigned count,
                                struct pack_steps steps, bool accumulates) {
    for (unsigned i = 0; i < count; i += LANES) {
        ints value = read_float(values + i, steps);
        store(elements + 4 * i, accumulates ? add_float32(load(elements + 4 * i), value) : value);
    }
}

static TARGET void pack_bfloat16(uint8_t *elements, const uint32_t *values, unsigned count,
                                 struct pack_steps steps, bool accumulates) {
    for (unsigned i = 0; i < count; i += LANES) {
        ints value = read_float(values + i, steps);
        if (accumulates)
            value = add_bfloat16(shift_left(load_halves(elements + 2 * i), 16), value);
        store_halves(elements + 2 * i, shift_right_unsigned(value, 16));
    }
}

/* Rounds half up and stops at 127, then keeps the bits of `keep`. Zero has no sign. */
INLINE ints to_block(ints value, int exponent, int32_t keep) {
    ints significand = significand_of(value, BFLOAT16_FRACTION_BITS);
    ints magnitude = shift_right_rounding(significand, exponent + 1 - exponent_of(value));
    magnitude = lesser(magnitude, all(0x7F)) & keep;
    return (magnitude | (value >> 31 & 0x80)) & (magnitude != 0);
}

/* One row of a face, as bfp8 elements. Returns its exponent. */
INLINE uint8_t pack_block(uint8_t *elements, const uint32_t *values, struct pack_steps steps,
                          int32_t keep) {
    int32_t row[FACE_SIDE], largest = 0;
    for (unsigned i = 0; i < FACE_SIDE; i += LANES)
        store(row + i, read_float(values + i, steps));
    for (unsigned i = 0; i < FACE_SIDE; i++)
        largest = (row[i] & EXPONENT) > largest ? row[i] & EXPONENT : largest;
    for (unsigned i = 0; i < FACE_SIDE; i += LANES)
        store_bytes(elements + i, to_block(load(row + i), largest >> FRACTION_BITS, keep));
    return largest >> FRACTION_BITS;
}

static TARGET void pack_blocks(uint8_t *elements, uint8_t *exponents, const uint32_t *values,
                               unsigned count, struct pack_steps steps, bool is_bfp4) {
    for (unsigned i = 0; i < count; i += FACE_SIDE) {
        uint8_t wide[FACE_SIDE];
        exponents[i / FACE_SIDE] = pack_block(wide, values + i, steps, is_bfp4 ? 0x70 : 0x7F);
        if (is_bfp4)
            for (unsigned pair = 0; pair < FACE_SIDE / 2; pair++)
                elements[i / 2 + pair] = wide[2 * pair] >> 4 | wide[2 * pair + 1];
        else
            memcpy(elements + i, wide, sizeof wide);
    }
}

/* Saturates. */
INLINE ints to_byte(ints value, bool is_signed) {
    if (is_signed)
        return (value >> 31 & 0x80) | lesser(value & MAGNITUDE, all(INT8_MAX));
    return lesser(greater(value, all(0)), all(UINT8_MAX));
}

static TARGET void pack_integers(struct maths_mode mode, uint8_t *elements, const uint32_t *values,
                                 unsigned count, const struct maths_pack *how) {
    enum data_format format = how->layout.format;
    unsigned bits = format_bits(format);
    ints least = all(how->relu == MATHS_RELU_NONE ? INT32_MIN : 0);
    for (unsigned i = 0; i < count; i += LANES) {
        ints value = load(values + i);
        if (bits == 32)
            store(elements + 4 * i, greater(value, least));
        else if (bits == 16)
            store_halves(elements + 2 * i, shift_right_unsigned(value, mode.dst_32_bit ? 16 : 0));
        else
            store_bytes(elements + i, to_byte(greater(value, least), format == FORMAT_INT8));
    }
}

static TARGET void pack(struct maths_mode mode, uint8_t *elements, uint8_t *exponents,
                        const uint32_t *values, unsigned count, const struct maths_pack *how) {
    enum data_format format = how->layout.format;
    struct pack_steps steps = pack_steps(mode, how);
    bool accumulates = how->accumulates && maths_can_accumulate(format);
    if (format == FORMAT_BFLOAT16)
        pack_bfloat16(elements, values, count, steps, accumulates);
    else if (format == FORMAT_FLOAT32 || format == FORMAT_TF32)
        pack_float32(elements, values, count, steps, accumulates);
    else if (format_is_block(format))
        pack_blocks(elements, exponents, values, count, steps, format == FORMAT_BFLOAT4_B);
    else
        pack_integers(mode, elements, values, count, how);
}
