/* Arithmetic and comparisons of floats, and the functions that only move values. */
#include "host/tensix/sfpu/function.h"

REAL_FUNCTION(NEGATIVE, CUT, -x);
REAL_FUNCTION(ABS, CUT, fabs(x));
REAL_FUNCTION(SIGN, CUT, x < 0 ? -1 : x != 0);
REAL_FUNCTION(SIGNBIT, CUT, (a & SIGN_BIT) != 0);

/* By two products in float32, as on the card. */
static float round_to_decimals(float x, int32_t decimals) {
    return (float)pow(10, -(double)decimals) * nearbyintf(x * (float)pow(10, decimals));
}

REAL_FUNCTION(CEIL, CUT, ceil(x));
REAL_FUNCTION(FLOOR, CUT, floor(x));
REAL_FUNCTION(TRUNC, CUT, trunc(x));
REAL_FUNCTION(FRAC, CUT, x - trunc(x));
REAL_FUNCTION(ROUND, CUT, round_to_decimals((float)x, (int32_t)m));

REAL_FUNCTION(ADD_UNARY, CUT, x + p);
REAL_FUNCTION(SUB_UNARY, CUT, x - p);
REAL_FUNCTION(MUL_UNARY, CUT, (x * p));
REAL_FUNCTION(RSUB_UNARY, TO_EVEN, p - x);
REAL_FUNCTION(ADD_BINARY, CUT, x + y);
REAL_FUNCTION(SUB_BINARY, CUT, x - y);
REAL_FUNCTION(RSUB_BINARY, CUT, y - x);
REAL_FUNCTION(DIV_BINARY, TO_EVEN, x / y);
REAL_FUNCTION(ADDCMUL, ROUNDED, x + (float)(y * p) * z);
REAL_FUNCTION(ADDCDIV, TO_EVEN, x + (float)(y * p) / z);
REAL_FUNCTION(LERP, TO_EVEN, x + z * (float)(y - x));

/* In 16-bit DST, zero times anything is zero, as in the matrix unit. */
REAL_FUNCTION(MUL_BINARY, TO_EVEN, !call->dst_32_bit && (x == 0 || y == 0) ? 0 : x * y);

/* With the divisor's sign. */
static double floored_remainder(double x, double divisor) {
    double rest = fmod(x, divisor);
    return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

/* The card ignores these two calls' divisors, and takes that of the init which they share. */
REAL_FUNCTION(FMOD, CUT, fmod(x, real_of(call->held)));
REAL_FUNCTION(REMAINDER, CUT,
              floored_remainder(x, real_of(call->registers->held[CRADLE_SFPU_FMOD])));
REAL_FUNCTION(FMOD_BINARY, ROUNDED, fmod(x, y));
REAL_FUNCTION(REMAINDER_BINARY, ROUNDED, floored_remainder(x, y));

WORD_FUNCTION(UNARY_MAX, CUT, greater_word(a, m));
WORD_FUNCTION(UNARY_MIN, CUT, lesser_word(a, m));
WORD_FUNCTION(CLAMP, CUT, lesser_word(greater_word(a, m), n));
WORD_FUNCTION(BINARY_MAX, AS_BITS, greater_word(a, b));
WORD_FUNCTION(BINARY_MIN, AS_BITS, lesser_word(a, b));

/* Neighbouring columns are a real and an imaginary part. */
WORD_FUNCTION(ALT_COMPLEX_ROTATE90, CUT, first[i ^ 1] ^ (i % 2 ? 0 : SIGN_BIT));

REAL_FUNCTION(EQZ, CUT, x == 0);
REAL_FUNCTION(NEZ, CUT, x != 0);
REAL_FUNCTION(LTZ, CUT, x < 0);
REAL_FUNCTION(LEZ, CUT, x <= 0);
REAL_FUNCTION(GTZ, CUT, x > 0);
REAL_FUNCTION(GEZ, CUT, x >= 0);
REAL_FUNCTION(UNARY_EQ, CUT, x == p);
REAL_FUNCTION(UNARY_NE, CUT, x != p);
REAL_FUNCTION(UNARY_LT, CUT, x < p);
REAL_FUNCTION(UNARY_LE, CUT, x <= p);
REAL_FUNCTION(UNARY_GT, CUT, x > p);
REAL_FUNCTION(UNARY_GE, CUT, x >= p);
REAL_FUNCTION(EQ_BINARY, CUT, x == y);
REAL_FUNCTION(NE_BINARY, CUT, x != y);
REAL_FUNCTION(LT_BINARY, CUT, x < y);
REAL_FUNCTION(LE_BINARY, CUT, x <= y);
REAL_FUNCTION(GT_BINARY, CUT, x > y);
REAL_FUNCTION(GE_BINARY, CUT, x >= y);
REAL_FUNCTION(ISINF, CUT, isinf(x) != 0);
REAL_FUNCTION(ISPOSINF, CUT, x == INFINITY);
REAL_FUNCTION(ISNEGINF, CUT, x == -INFINITY);
REAL_FUNCTION(ISNAN, CUT, isnan(x) != 0);
REAL_FUNCTION(ISFINITE, CUT, isfinite(x) != 0);

/* Variant: NaNs equal each other. */
static bool is_close(const struct sfpu_call *call, double x, double y, double tolerance) {
    if (isfinite(x) && isfinite(y))
        return (float)fabs(x - y) <= (float)tolerance;
    return x == y || (call->variant && isnan(x) && isnan(y));
}

REAL_FUNCTION(ISCLOSE_BINARY, CUT, is_close(call, x, y, q + p * fabs(y)));

/* These test a word's bits, so -0 counts as true. */
REAL_FUNCTION(LOGICAL_NOT, CUT, a == 0);
WORD_FUNCTION(MASK, AS_BITS, b ? a : 0);
WORD_FUNCTION(MASK_POSINF, AS_BITS, b ? a : EXPONENT_MASK);
WORD_FUNCTION(WHERE, AS_BITS, a ? b : c);

WORD_FUNCTION(IDENTITY, AS_BITS, a);
WORD_FUNCTION(COPY, AS_BITS, a);
WORD_FUNCTION(FILL, AS_BITS, call->dst_32_bit ? m : cut_to_16(m));
WORD_FUNCTION(FILL_INT, AS_BITS, m);
