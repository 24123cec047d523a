/* The unpacker's conversions, from L1's elements to a register's words. */
#pragma once

#include "host/tensix/maths/vector.h"

/* A sign and 7 bits, of which the first stands for 2^(exponent - 127). -0 is minus infinity. */
INLINE ints from_block(ints element, int exponent) {
    ints magnitude = element & 0x7F, sign = shift_left(element, 24) & SIGN;
    ints value = scale_magnitude(to_float(magnitude), all(exponent - EXPONENT_BIAS - 6));
    return sign | choose(magnitude == 0, sign >> 31 & EXPONENT, value);
}

INLINE void unpack_block(uint32_t *values, const uint8_t *elements, int exponent) {
    for (unsigned i = 0; i < FACE_SIDE; i += LANES)
        store(values + i, from_block(load_bytes(elements + i), exponent));
}

/* A bfp4 element is the upper half of a bfp8 one. The first of a pair is in the lower bits. */
INLINE void widen_nibbles(uint8_t *restrict wide, const uint8_t *restrict nibbles) {
    for (unsigned i = 0; i < FACE_SIDE / 2; i++) {
        wide[2 * i] = nibbles[i] << 4;
        wide[2 * i + 1] = nibbles[i] & 0xF0;
    }
}

static TARGET void unpack_blocks(uint32_t *values, const uint8_t *elements,
                                 const uint8_t *exponents, unsigned count, bool is_bfp4) {
    for (unsigned i = 0; i < count; i += FACE_SIDE) {
        uint8_t wide[FACE_SIDE];
        if (is_bfp4)
            widen_nibbles(wide, elements + i / 2);
        unpack_block(values + i, is_bfp4 ? wide : elements + i, exponents[i / FACE_SIDE]);
    }
}

static TARGET void unpack_bytes(uint32_t *values, const uint8_t *elements, unsigned count,
                                bool is_signed) {
    int32_t sign = is_signed ? 0x80 : 0;
    for (unsigned i = 0; i < count; i += LANES) {
        ints element = load_bytes(elements + i);
        store(values + i, shift_left(element & sign, 24) | (element & ~sign));
    }
}

static TARGET void unpack(uint32_t *values, const uint8_t *elements, const uint8_t *exponents,
                          unsigned count, enum data_format format, uint32_t keep) {
    if (format_is_block(format))
        unpack_blocks(values, elements, exponents, count, format == FORMAT_BFLOAT4_B);
    else if (format_bits(format) == 8)
        unpack_bytes(values, elements, count, format == FORMAT_INT8);
    else if (format_bits(format) == 16)
        for (unsigned i = 0, shift = format == FORMAT_BFLOAT16 ? 16 : 0; i < count; i += LANES)
            store(values + i, shift_left(load_halves(elements + 2 * i), shift));
    else
        for (unsigned i = 0; i < count; i += LANES)
            store(values + i, load(elements + 4 * i) & (int32_t)keep);
}
