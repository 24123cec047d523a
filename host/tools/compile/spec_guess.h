/*
 * Makes up what a Metal 2.0 kernel's host would give it. The compiler's errors say which names it
 * wants, and its text what they are likely to be.
 */
#pragma once

#include "host/tools/compile/smoke.h"

struct spec_guess {
    const struct smoke *smoke;
    struct kernel *kernel;
    const char *text;     /* of the kernel, and of the headers beside it */
    uint32_t placeholder; /* for a new compile-time argument */
};

/* Gives it the parameters of its TT_KERNEL function, if it has one. */
bool spec_guess_start(const struct spec_guess *guess, GError **error);

/* Returns whether it changed something that may fix those errors. */
bool spec_guess_fix(const struct spec_guess *guess, const char *messages);
