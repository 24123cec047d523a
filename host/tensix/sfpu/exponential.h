/* An exponential that the compiler can vectorise, which the C library's is not. */
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

/* Within 10^-11 of e^x, relatively, wherever a float32 could tell. A NaN stays one. */
static inline double exponential(double x) {
    const double limit = 200, integer_maker = 0x1.8p52;
    x = x > limit ? limit : x;
    x = x < -limit ? -limit : x;

    /* e^x = 2^k e^f, where k is an integer and f is at most half of ln 2. */
    double shifted = x * M_LOG2E + integer_maker;
    double f = x - (shifted - integer_maker) * M_LN2, f2 = f * f, f4 = f2 * f2;
    double low = 1 + f + f2 * (1.0 / 2 + f * (1.0 / 6));
    double middle = 1.0 / 24 + f * (1.0 / 120) + f2 * (1.0 / 720 + f * (1.0 / 5040));
    double high = 1.0 / 40320 + f * (1.0 / 362880);

    uint64_t bits;
    double power_of_two;
    memcpy(&bits, &shifted, sizeof bits);
    bits = (bits + 1023) << 52;
    memcpy(&power_of_two, &bits, sizeof bits);
    return (low + f4 * (middle + f4 * high)) * power_of_two;
}
