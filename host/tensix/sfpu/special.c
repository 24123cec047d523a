/* The error, Bessel and gamma functions, with the limits that upstream puts on their arguments. */
#include "host/tensix/sfpu/function.h"

/* Newton's method on ln erfc, which is concave, so that no step goes astray. */
static double inverse_erf(double y) {
    double target = fabs(y);
    if (!(target < 1))
        return target == 1 ? y * INFINITY : NAN;
    double x = 0;
    for (int step = 0; step < 12; step++) {
        double tail = erfc(x), log_tail = x < 1 ? log1p(-erf(x)) : log(tail);
        x += (log_tail - log1p(-target)) * tail * exp(x * x) / M_2_SQRTPI;
    }
    return copysign(x, y);
}

REAL_FUNCTION(ERF, CUT, erf(x));
REAL_FUNCTION(ERFC, CUT, erfc(CLAMP(x, -5, 5)));
REAL_FUNCTION(ERFINV, CUT, inverse_erf(x));

/* The first terms of the power series of the modified Bessel function of order 0 or 1. */
static double bessel_series(int order, int terms, double x) {
    double term = order ? x / 2 : 1, sum = term;
    for (int k = 1; k < terms && fabs(term) > fabs(sum) * 0x1p-40; k++) {
        term *= x * x / (4 * k * (k + order));
        sum += term;
    }
    return sum;
}

/* Upstream's I0 stops at the eleventh term, which is 0.2 % short at 10. */
REAL_FUNCTION(I0, CUT, bessel_series(0, 11, x));
REAL_FUNCTION(I1, ROUNDED, bessel_series(1, 200, CLAMP(x, -88.5, 88.5)));

enum { RECURRENCE_STEPS = 32 };

/* Upstream fits only positive arguments. */
static double digamma(double x) {
    if (!(x > 0))
        return NAN;
    double sum = 0, z = x + RECURRENCE_STEPS, w = 1 / (z * z);
    for (int k = 0; k < RECURRENCE_STEPS; k++)
        sum += 1 / (x + k);
    return log(z) - 1 / (2 * z) - w * (1.0 / 12 - w * (1.0 / 120 - w / 252)) - sum;
}

/* The sum of (x + k)^-s over all k from 0, with its tail by the Euler-Maclaurin formula. */
static double hurwitz_zeta(double s, double x) {
    double sum = 0, z = x + RECURRENCE_STEPS;
    for (int k = 0; k < RECURRENCE_STEPS; k++)
        sum += pow(x + k, -s);
    double corrections = s / (12 * z) * (1 - (s + 1) * (s + 2) / (60 * z * z));
    return sum + pow(z, 1 - s) / (s - 1) + pow(z, -s) * (0.5 + corrections);
}

REAL_FUNCTION(DIGAMMA, CUT, digamma(x));
REAL_FUNCTION(POLYGAMMA, ROUNDED, (q * hurwitz_zeta(trunc(p) + 1, x)));

/* ttnn's kernels build lgamma from the next three, by the reflection formula below one half. */
static double reflected(double x) {
    return x < 0.5 ? 1 - x : x;
}

static double log_gamma(double x) {
    int sign;
    return lgamma_r(x, &sign);
}

/* Away from its zeros and from one half, the card's Stirling series uses the caller's ln z. */
static double log_gamma_given(double z, double log_z) {
    bool by_series = fabs(z - 1) >= 0.25 && fabs(z - 2) >= 0.25 && z >= 0.51 && isfinite(z);
    return log_gamma(z) + (by_series ? (z - 0.5) * (log_z - (float)log(z)) : 0);
}

REAL_FUNCTION(LGAMMA_STIRLING, ROUNDED, log_gamma(reflected(x)));
REAL_FUNCTION(LGAMMA_STIRLING_FLOAT, CUT, log_gamma_given(reflected(x), y));
REAL_FUNCTION(LGAMMA_ADJUSTED, ROUNDED, isinf(z) ? INFINITY : z < 0.5 ? log(M_PI) - y - x : x);
