/*
 * Functions of integers, which lie in DST in two's complement. Where upstream's function gives
 * another answer than the textbook, so does this one: docs/sfpu.md lists those.
 */
#include "host/tensix/sfpu/function.h"

#define INTEGER_FUNCTION(name, result) WORD_FUNCTION(name, AS_BITS, result)

static inline int64_t signed_value(uint32_t word) {
    return (int32_t)word;
}

static inline uint32_t magnitude(uint32_t word) {
    return word & SIGN_BIT ? -word : word;
}

/* sfpi takes Wormhole's DST to hold a sign and a magnitude, and converts a vInt on the way. */
static inline uint32_t loaded_vint(const struct sfpu_call *call, uint32_t word) {
    return call->is_wormhole ? twos_complement(word) : word;
}

static inline uint32_t stored_vint(const struct sfpu_call *call, uint32_t word) {
    return call->is_wormhole ? other_sign_form(word) : word;
}

/* Variant: the operands are unsigned. */
static inline bool below(const struct sfpu_call *call, uint32_t a, uint32_t b) {
    return call->variant ? a < b : (int32_t)a < (int32_t)b;
}

static inline uint32_t greater(const struct sfpu_call *call, uint32_t a, uint32_t b) {
    return below(call, a, b) ? b : a;
}

static inline uint32_t lesser(const struct sfpu_call *call, uint32_t a, uint32_t b) {
    return below(call, a, b) ? a : b;
}

INTEGER_FUNCTION(LOGICAL_NOT_INT, a == 0);
INTEGER_FUNCTION(EQZ_UINT, (a & ~SIGN_BIT) == 0);
INTEGER_FUNCTION(NEZ_UINT, a != 0);
INTEGER_FUNCTION(LTZ_INT, through_vint(call, a) >> 31);
INTEGER_FUNCTION(GEZ_INT, ~through_vint(call, a) >> 31);
INTEGER_FUNCTION(UNARY_EQ_INT, through_vint(call, a) == m);
INTEGER_FUNCTION(UNARY_NE_INT, through_vint(call, a) != m);
INTEGER_FUNCTION(UNARY_LT_INT, below(call, a, m));
INTEGER_FUNCTION(UNARY_LE_INT, !below(call, m, a));
INTEGER_FUNCTION(UNARY_GT_INT, below(call, m, a));
INTEGER_FUNCTION(UNARY_GE_INT, !below(call, a, m));
INTEGER_FUNCTION(LT_INT, below(call, a, b));
INTEGER_FUNCTION(LE_INT, !below(call, b, a));
INTEGER_FUNCTION(GT_INT, below(call, b, a));
INTEGER_FUNCTION(GE_INT, !below(call, a, b));
INTEGER_FUNCTION(UNARY_MAX_INT, greater(call, a, m));
INTEGER_FUNCTION(UNARY_MIN_INT, lesser(call, a, m));
INTEGER_FUNCTION(BINARY_MAX_INT, greater(call, a, b));
INTEGER_FUNCTION(BINARY_MIN_INT, lesser(call, a, b));
INTEGER_FUNCTION(CLAMP_INT, lesser(call, greater(call, a, m), n));

/* Blackhole's compares by subtracting, which can overflow. */
static inline uint32_t at_least(const struct sfpu_call *call, uint32_t a, uint32_t limit) {
    if (call->is_wormhole)
        return greater(call, through_vint(call, a), limit);
    return (int32_t)(a - limit) < 0 ? limit : a;
}

/* Both chips subtract. The limit comes as a float. */
static inline uint32_t within_0_and(double real_limit, uint32_t value) {
    uint32_t limit = (uint32_t)(int32_t)fmin(fmax(real_limit, INT32_MIN), INT32_MAX);
    return (uint32_t)MAX((int32_t)((int32_t)(value - limit) > 0 ? limit : value), 0);
}

INTEGER_FUNCTION(RELU_MIN_INT, at_least(call, a, m));
INTEGER_FUNCTION(RELU_MAX_INT, within_0_and(p, loaded_vint(call, a)));

INTEGER_FUNCTION(NEGATIVE_INT, -a);
INTEGER_FUNCTION(ABS_INT, magnitude(a));
INTEGER_FUNCTION(SIGNBIT_INT, a >> 31);
INTEGER_FUNCTION(ADD_UNARY_INT, a + m);
INTEGER_FUNCTION(SUB_UNARY_INT, a - m);
INTEGER_FUNCTION(RSUB_UNARY_INT, m - a);
INTEGER_FUNCTION(BITWISE_NOT, ~a);
INTEGER_FUNCTION(BITWISE_AND, stored_vint(call, loaded_vint(call, a) & m));
INTEGER_FUNCTION(BITWISE_OR, other_sign_form(loaded_vint(call, a) | m));
INTEGER_FUNCTION(BITWISE_XOR, other_sign_form(loaded_vint(call, a) ^ m));
INTEGER_FUNCTION(LEFT_SHIFT, a << m % 32);
INTEGER_FUNCTION(RIGHT_SHIFT, (int32_t)through_vint(call, a) >> m % 32);
INTEGER_FUNCTION(ADD_NEXT_INT, through_vint(call, through_vint(call, a) + through_vint(call, b)));
INTEGER_FUNCTION(MASK_INT, through_vint(call, b) ? a : 0);

/* Variant: the result has 16 bits. */
static inline uint32_t wrapped(const struct sfpu_call *call, uint32_t result) {
    return call->variant ? result & UINT16_MAX : result;
}

/* Only a count from 0 to 32 gives the arithmetic shift. */
static inline uint32_t shifted_with_sign(uint32_t word, uint32_t count) {
    uint32_t sign_bits = word & SIGN_BIT && count ? shifted(UINT32_MAX, 32 - count, false) : 0;
    return sign_bits | ((int32_t)count < 32 ? shifted(word, -count, false) : 0);
}

INTEGER_FUNCTION(ADD_INT, wrapped(call, a + b));
INTEGER_FUNCTION(SUB_INT, wrapped(call, a - b));
INTEGER_FUNCTION(RSUB_INT, wrapped(call, b - a));
INTEGER_FUNCTION(MUL_INT, wrapped(call, (a * b)));
INTEGER_FUNCTION(BITWISE_AND_BINARY, wrapped(call, (a & b)));
INTEGER_FUNCTION(BITWISE_OR_BINARY, wrapped(call, a | b));
INTEGER_FUNCTION(BITWISE_XOR_BINARY, wrapped(call, a ^ b));
INTEGER_FUNCTION(BINARY_LEFT_SHIFT, wrapped(call, b < 32 ? a << b : 0));
INTEGER_FUNCTION(BINARY_RIGHT_SHIFT, wrapped(call, shifted_with_sign(a, b)));
INTEGER_FUNCTION(BINARY_LOGICAL_RIGHT_SHIFT, wrapped(call, b < 32 ? a >> b : 0));

/* Upstream leaves a division by zero open. Here its quotient is 0. */
static int64_t truncated_quotient(uint32_t a, uint32_t b) {
    return b ? signed_value(a) / signed_value(b) : 0;
}

static int64_t floored_quotient(uint32_t a, uint32_t b) {
    int64_t quotient = truncated_quotient(a, b);
    return quotient - (b && (a ^ b) & SIGN_BIT && quotient * signed_value(b) != signed_value(a));
}

/* By way of a sign and a magnitude, in which -2^31 is -0. */
static inline double as_real(uint32_t word) {
    return word == SIGN_BIT ? -0.0F : (float)(int32_t)word;
}

REAL_FUNCTION(DIV_INT32, CUT, as_real(a) / as_real(b));
INTEGER_FUNCTION(DIV_INT32_TRUNC, truncated_quotient(a, b));
INTEGER_FUNCTION(DIV_INT32_FLOOR, floored_quotient(a, b));
INTEGER_FUNCTION(FMOD_INT32, a - (uint32_t)truncated_quotient(a, b) * b);
INTEGER_FUNCTION(REMAINDER_INT32, a - (uint32_t)floored_quotient(a, b) * b);

static uint32_t common_divisor(uint32_t a, uint32_t b) {
    while (b) {
        uint32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* The card rounds the quotient to 16 bits, and upstream allows operands of only 15. */
static uint32_t common_multiple(uint32_t a, uint32_t b) {
    return a && b ? MIN(a / common_divisor(a, b), UINT16_MAX) * b : 0;
}

INTEGER_FUNCTION(GCD, common_divisor(magnitude(a), magnitude(b)));
INTEGER_FUNCTION(LCM, common_multiple(magnitude(a), magnitude(b)));
