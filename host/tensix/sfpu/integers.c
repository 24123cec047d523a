/* Functions of integers, which lie in DST in two's complement. */
#include "host/tensix/sfpu/function.h"

#define INTEGER_FUNCTION(name, result) WORD_FUNCTION(name, AS_BITS, result)

static inline int64_t signed_value(uint32_t word) {
    return (int32_t)word;
}

static inline uint32_t magnitude(uint32_t word) {
    return word & SIGN_BIT ? -word : word;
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

INTEGER_FUNCTION(UNARY_EQ_INT, a == m);
INTEGER_FUNCTION(UNARY_NE_INT, a != m);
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
INTEGER_FUNCTION(RELU_MIN_INT, greater(call, a, m));

/* This one's limit comes as a float. */
INTEGER_FUNCTION(RELU_MAX_INT, greater(call, signed_value(a) > p ? (uint32_t)fmax(p, 0) : a, 0));

INTEGER_FUNCTION(NEGATIVE_INT, -a);
INTEGER_FUNCTION(ABS_INT, magnitude(a));
INTEGER_FUNCTION(SIGNBIT_INT, a >> 31);
INTEGER_FUNCTION(ADD_UNARY_INT, a + m);
INTEGER_FUNCTION(SUB_UNARY_INT, a - m);
INTEGER_FUNCTION(RSUB_UNARY_INT, m - a);
INTEGER_FUNCTION(BITWISE_NOT, ~a);
INTEGER_FUNCTION(BITWISE_AND, (a & m));
INTEGER_FUNCTION(BITWISE_OR, a | m);
INTEGER_FUNCTION(BITWISE_XOR, a ^ m);
INTEGER_FUNCTION(LEFT_SHIFT, a << m % 32);
INTEGER_FUNCTION(RIGHT_SHIFT, (int32_t)a >> m % 32);

/* Variant: the result has 16 bits. */
static inline uint32_t wrapped(const struct sfpu_call *call, uint32_t result) {
    return call->variant ? result & UINT16_MAX : result;
}

INTEGER_FUNCTION(ADD_INT, wrapped(call, a + b));
INTEGER_FUNCTION(SUB_INT, wrapped(call, a - b));
INTEGER_FUNCTION(RSUB_INT, wrapped(call, b - a));
INTEGER_FUNCTION(MUL_INT, wrapped(call, (a * b)));
INTEGER_FUNCTION(BITWISE_AND_BINARY, wrapped(call, (a & b)));
INTEGER_FUNCTION(BITWISE_OR_BINARY, wrapped(call, a | b));
INTEGER_FUNCTION(BITWISE_XOR_BINARY, wrapped(call, a ^ b));
INTEGER_FUNCTION(BINARY_LEFT_SHIFT, wrapped(call, b < 32 ? a << b : 0));
INTEGER_FUNCTION(BINARY_RIGHT_SHIFT, wrapped(call, b < 32 ? (uint32_t)((int32_t)a >> b) : 0));
INTEGER_FUNCTION(BINARY_LOGICAL_RIGHT_SHIFT, wrapped(call, b < 32 ? a >> b : 0));

/* Upstream leaves a division by zero open. Here its quotient is 0. */
static int64_t truncated_quotient(uint32_t a, uint32_t b) {
    return b ? signed_value(a) / signed_value(b) : 0;
}

static int64_t floored_quotient(uint32_t a, uint32_t b) {
    int64_t quotient = truncated_quotient(a, b);
    return quotient - (b && (a ^ b) & SIGN_BIT && quotient * signed_value(b) != signed_value(a));
}

REAL_FUNCTION(DIV_INT32, CUT, (double)(float)(int32_t)a / (float)(int32_t)b);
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
