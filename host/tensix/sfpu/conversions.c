/* Typecasts and quantisation. Integers lie in DST in two's complement. */
#include "host/tensix/sfpu/function.h"

/* Half away from zero. A NaN goes to the limit on the side of its sign. */
static int32_t rounded_within(double x, int32_t lowest, int32_t highest) {
    if (isnan(x))
        return signbit(x) ? lowest : highest;
    return (int32_t)round(CLAMP(x, lowest, highest));
}

/* What does not fit becomes the least integer. */
static uint32_t truncated_to_int32(double x) {
    return fabs(x) < 0x1p31 ? (uint32_t)(int32_t)x : SIGN_BIT;
}

/* From 32-bit DST, the packer takes a uint16 out of the upper half. */
static uint32_t as_uint16(const struct sfpu_call *call, uint32_t value) {
    return call->dst_32_bit ? value << 16 : value;
}

WORD_FUNCTION(FLOAT_TO_BFLOAT16, AS_BITS, even_in_16(a));
WORD_FUNCTION(FLOAT_TO_INT32, AS_BITS, truncated_to_int32(x));
WORD_FUNCTION(FLOAT_TO_UINT32, AS_BITS, (a & SIGN_BIT) ? 0 : x < 0x1p32 ? (uint32_t)x : UINT32_MAX);
WORD_FUNCTION(FLOAT_TO_UINT16, AS_BITS, as_uint16(call, rounded_within(x, 0, UINT16_MAX)));
WORD_FUNCTION(FLOAT_TO_UINT8, AS_BITS, truncated_to_int32(x) & UINT8_MAX);
WORD_FUNCTION(INT32_TO_UINT16, AS_BITS, as_uint16(call, CLAMP((int32_t)a, 0, UINT16_MAX)));
WORD_FUNCTION(UINT32_TO_UINT16, AS_BITS, as_uint16(call, MIN(a, UINT16_MAX)));
WORD_FUNCTION(UINT16_TO_UINT32, AS_BITS, (a & UINT16_MAX));
WORD_FUNCTION(INTEGER_TO_UINT8, AS_BITS, (a & UINT8_MAX));

/* Variant: the result is a bfloat16. */
static uint32_t as_float(const struct sfpu_call *call, float value) {
    return call->variant ? rounded_to_16(word_of(value)) : word_of(value);
}

/* The card converts the low 31 bits, and then adds the top one. */
static float from_unsigned(uint32_t word) {
    return (float)(word & ~SIGN_BIT) + (float)(word & SIGN_BIT);
}

WORD_FUNCTION(INT32_TO_FLOAT, CUT, as_float(call, (float)(int32_t)a));
WORD_FUNCTION(UINT32_TO_FLOAT, CUT, as_float(call, from_unsigned(a)));
WORD_FUNCTION(UINT16_TO_FLOAT, CUT, as_float(call, (float)(a &UINT16_MAX)));

/* The second input is the scale, and the init holds the zero point. -128 is never reached. */
static int32_t quantised(const struct sfpu_call *call, double x, double scale) {
    float value = real_of(stored_32(word_of((float)(x * scale + real_of(call->held)))));
    return rounded_within(value, -INT8_MAX, INT8_MAX);
}

WORD_FUNCTION(QUANT, AS_BITS, quantised(call, x, y));
WORD_FUNCTION(REQUANT, AS_BITS, quantised(call, (float)(int32_t)a, y));
REAL_FUNCTION(DEQUANT, CUT, ((float)(int32_t)a + real_of(call->held)) * y);
