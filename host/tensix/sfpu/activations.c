/* Activation functions, and their derivatives. */
#include "host/tensix/sfpu/exponential.h"
#include "host/tensix/sfpu/function.h"

static inline double sigmoid(double x) {
    return 1 / (1 + exponential(-x));
}

static double softplus(double x) {
    return fmax(x, 0) + log1p(exp(-fabs(x)));
}

static double normal_distribution(double x) {
    return erfc(-x * M_SQRT1_2) / 2;
}

static double normal_density(double x) {
    return exp(-x * x / 2) * (M_2_SQRTPI * M_SQRT1_2 / 2);
}

static inline double squared(double x) {
    return x * x;
}

static inline double within_0_and(double limit, double x) {
    x = x > limit ? limit : x;
    return x < 0 ? 0 : x;
}

REAL_FUNCTION(RELU_MIN, CUT, x < p ? p : x);
REAL_FUNCTION(RELU_MAX, CUT, within_0_and(p, x));
REAL_FUNCTION(LEAKY_RELU, CUT, x < 0 ? x * p : x);
REAL_FUNCTION(PRELU, CUT, x < 0 ? x * p : x);
REAL_FUNCTION(THRESHOLD, CUT, x <= p ? q : x);
REAL_FUNCTION(HEAVISIDE, CUT, x < 0 ? 0 : x == 0 ? p : 1);
REAL_FUNCTION(HARDSIGMOID, CUT, within_0_and(1, 0.5 + (1.0F / 6) * x));
REAL_FUNCTION(HARDMISH, CUT, (x * within_0_and(1, x / 2 + 1)));
REAL_FUNCTION(HARDSHRINK, CUT, fabs(x) <= p ? 0 : x);
REAL_FUNCTION(SOFTSHRINK, CUT, x > p ? x - p : x < -p ? x + p : 0);
WORD_FUNCTION(HARDTANH, CUT, lesser_word(greater_word(a, m), n));

REAL_FUNCTION(ELU, ROUNDED, x >= 0 ? x : p * expm1(x));
REAL_FUNCTION(CELU, ROUNDED, x >= 0 ? x : p * expm1(q * x));
REAL_FUNCTION(SELU, ROUNDED, x >= 0 ? p * x : p * q * expm1(x));
REAL_FUNCTION(XIELU, ROUNDED, x / 2 + (x > 0 ? p * x * x : q * (expm1(fmin(x, -1e-6F)) - x)));

/* Upstream gives zero where the distribution falls below 2^-26, as float32's erf would. */
REAL_FUNCTION(GELU, ROUNDED_IF_EXACT, x <= -5.5426 ? 0 : x * normal_distribution(x));
REAL_FUNCTION(GELU_DERIVATIVE, ROUNDED,
              isinf(x) ? x > 0 : normal_distribution(x) + x * normal_density(x));

REAL_FUNCTION(SIGMOID, ROUNDED_IF_EXACT, sigmoid(x));
REAL_FUNCTION(SILU, ROUNDED, (x * sigmoid(x)));
REAL_FUNCTION(MISH, ROUNDED, (x * tanh(softplus(x))));
REAL_FUNCTION(SOFTPLUS, ROUNDED, (p * x < r ? q * softplus(p * x) : x));
REAL_FUNCTION(SOFTSIGN, CUT, x / (1 + fabs(x)));
REAL_FUNCTION(TANH_DERIVATIVE, ROUNDED, 1 / squared(cosh(x)));
REAL_FUNCTION(SNAKE_BETA, ROUNDED, x + squared(sin(y * x)) / z);

/* Near zero the difference would cancel, so there it is the series. */
REAL_FUNCTION(TANHSHRINK, ROUNDED,
              fabs(x) < 0x1p-8 ? x * x * x * (1.0 / 3 - x * x * 2 / 15) : x - tanh(x));

/* The second input is the caller's e^-x. Upstream uses only the asymptotes beyond 4. */
REAL_FUNCTION(LOGSIGMOID, CUT, x > 4 ? -y : x > -4 ? -softplus(-x) : x);
