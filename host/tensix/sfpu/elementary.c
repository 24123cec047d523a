/* Exponentials, logarithms, powers, roots and trigonometry. */
#include "host/tensix/sfpu/exponential.h"
#include "host/tensix/sfpu/function.h"

/*
 * With InputClamping::None, the approximate mode builds the result's bits from a 16-bit integer
 * with a sign. So it stops just short of 2, and where it should underflow it turns negative.
 */
static inline double unclamped_exponential(double x) {
    const double lowest = -127 * M_LN2, most = 2 - 0x1p-8;
    double magnitude = exponential(lowest + fabs(x - lowest));
    return copysign(magnitude < most ? magnitude : most, x - lowest);
}

static void exp_on_face(const struct sfpu_call *call, const uint32_t *first,
                        G_GNUC_UNUSED const uint32_t *second, G_GNUC_UNUSED const uint32_t *third,
                        uint32_t *restrict out) {
    float scale = real_of(call->parameters[0]) * (call->approximate ? real_of(call->held) : 1);
    if (call->approximate && call->variant)
        for (unsigned i = 0; i < FACE_VALUES; i++)
            out[i] = word_of((float)unclamped_exponential(real_of(first[i]) * scale));
    else
        for (unsigned i = 0; i < FACE_VALUES; i++)
            out[i] = word_of((float)exponential(real_of(first[i]) * scale));
}

/* The call scales its input; so does the init of the approximate mode. Variant: no clamping. */
const struct sfpu_function FUNCTION_EXP = {.on_face = exp_on_face, .store = ROUNDED_IF_EXACT};

REAL_FUNCTION(EXP2, ROUNDED, exponential(M_LN2 *x));
REAL_FUNCTION(EXPM1, ROUNDED, expm1(x));
REAL_FUNCTION(LOG, ROUNDED, log(x));
REAL_FUNCTION(LOG_WITH_BASE, ROUNDED, (p * log(x)));
REAL_FUNCTION(LOG1P, ROUNDED, log1p(x));
REAL_FUNCTION(XLOGY_BINARY, CUT, (x * log(y)));

static double power(double base, double exponent) {
    return base == 0 && exponent < 0 ? NAN : pow(base, exponent);
}

/* Each product is rounded, as on the card. */
static float power_by_squaring(float base, uint32_t exponent) {
    if (exponent == 0)
        return 1;
    float result = base;
    for (exponent--; exponent; exponent /= 2) {
        if (exponent % 2)
            result *= base;
        base *= base;
    }
    return result;
}

REAL_FUNCTION(POWER, ROUNDED, power(x, p));
REAL_FUNCTION(RPOW, ROUNDED, power(p, x));
REAL_FUNCTION(POWER_BINARY, ROUNDED, power(x, y));
REAL_FUNCTION(POWER_ITERATIVE, CUT, power_by_squaring((float)x, m));
REAL_FUNCTION(SQUARE, CUT, (x * x));
REAL_FUNCTION(SQRT, ROUNDED, sqrt(x));
REAL_FUNCTION(CBRT, ROUNDED, cbrt(x));

/* Variant: legacy_compat, which negates the exponent, and so takes zero for 2^-127. */
static inline double reciprocal(const struct sfpu_call *call, double x) {
    double zero = call->variant ? 0x1p-127 : 0;
    return 1 / (x == 0 ? copysign(zero, x) : x);
}

REAL_FUNCTION(RECIP, ROUNDED_IF_EXACT, reciprocal(call, x));
REAL_FUNCTION(RSQRT, ROUNDED, reciprocal(call, sqrt(x)));

/* The reciprocal is rounded before it is multiplied. `rounding` is upstream's RoundingMode. */
static float scalar_over(const struct sfpu_call *call, float scalar, float x, uint32_t rounding) {
    uint32_t inverse = word_of(1 / x);
    if (!call->dst_32_bit && !call->approximate)
        inverse = rounded_to_16(inverse);
    float quotient = scalar * real_of(inverse);
    return rounding == 0 ? quotient : rounding == 1 ? truncf(quotient) : floorf(quotient);
}

REAL_FUNCTION(RDIV, CUT, scalar_over(call, (float)p, (float)x, n));

REAL_FUNCTION(SIN, ROUNDED, sin(x));
REAL_FUNCTION(COS, ROUNDED, cos(x));
REAL_FUNCTION(TAN, ROUNDED, tan(x));
REAL_FUNCTION(ASIN, ROUNDED, asin(x));
REAL_FUNCTION(ACOS, ROUNDED, acos(x));
REAL_FUNCTION(ATAN, ROUNDED, atan(x));
REAL_FUNCTION(ATAN2_BINARY, ROUNDED, atan2(x, y));
REAL_FUNCTION(SINH, ROUNDED, sinh(x));
REAL_FUNCTION(COSH, ROUNDED, cosh(x));
REAL_FUNCTION(TANH, ROUNDED_IF_EXACT, tanh(x));
REAL_FUNCTION(ASINH, CUT, asinh(x));
REAL_FUNCTION(ACOSH, CUT, acosh(x));
REAL_FUNCTION(ATANH, CUT, atanh(x));
