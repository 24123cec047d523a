#include "host/model/tensor/block_float.h"

enum { FRACTION_BITS = 23, HIDDEN_BIT = 1 << FRACTION_BITS, SIGN_SHIFT = 31 };

static uint8_t exponent_of(uint32_t value) {
    return (uint8_t)(value >> FRACTION_BITS);
}

uint8_t block_exponent(const uint32_t *values, unsigned count) {
    uint8_t largest = 0;
    for (unsigned i = 0; i < count; i++)
        largest = MAX(largest, exponent_of(values[i]));
    return largest;
}

unsigned block_encode(uint32_t value, uint8_t exponent, unsigned bits) {
    unsigned gap = exponent - exponent_of(value);
    if (exponent_of(value) == 0 || gap > FRACTION_BITS)
        return 0;
    /* What the alignment shifts out does not affect the rounding, as upstream has it. */
    uint32_t aligned = (HIDDEN_BIT | (value & (HIDDEN_BIT - 1))) >> gap;
    unsigned dropped = FRACTION_BITS + 2 - bits;
    uint32_t nearest = (aligned + (1U << (dropped - 1)) - 1 + (aligned >> dropped & 1)) >> dropped;
    unsigned magnitude = MIN(nearest, (1U << (bits - 1)) - 1);
    return magnitude ? value >> SIGN_SHIFT << (bits - 1) | magnitude : 0;
}

uint32_t block_decode(unsigned code, uint8_t exponent, unsigned bits) {
    uint32_t sign = (uint32_t)(code >> (bits - 1)) << SIGN_SHIFT;
    uint32_t aligned = (code & ((1U << (bits - 1)) - 1)) << (FRACTION_BITS + 2 - bits);
    if (aligned == 0)
        return sign;
    unsigned gap = (unsigned)__builtin_clz(aligned) - (SIGN_SHIFT - FRACTION_BITS);
    if (gap >= exponent)
        return sign | aligned << exponent >> 1; /* subnormal */
    return sign | (exponent - gap) << FRACTION_BITS | (aligned << gap & (HIDDEN_BIT - 1));
}

void block_round(uint32_t *values, unsigned count, uint32_t padding, unsigned bits) {
    uint8_t exponent = block_exponent(values, count);
    if (count < FACE_SIDE)
        exponent = MAX(exponent, exponent_of(padding));
    for (unsigned i = 0; i < count; i++)
        values[i] = block_decode(block_encode(values[i], exponent, bits), exponent, bits);
}
