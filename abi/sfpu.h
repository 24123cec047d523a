/*
 * The SFPU's built-in functions, and the fields of the two commands that name one.
 *
 * CRADLE_COMMAND_SFPU's words are the DST indices that the function's shape gives, and then its
 * parameters. CRADLE_COMMAND_SFPU_INIT's words are the init's parameters. Either may come from the
 * maths thread or the pack thread. Kernels see these names, hence the prefixes.
 */
#pragma once

#include "abi/commands.h"

/* X(its name here, upstream's call, its shape) */
#define CRADLE_SFPU_FUNCTIONS(X)                                                                   \
    X(EXP, exp_tile, UNARY)                                                                        \
    X(RECIP, recip_tile, UNARY)                                                                    \
    X(RSQRT, rsqrt_tile, UNARY)                                                                    \
    X(GELU, gelu_tile, UNARY)                                                                      \
    X(SIGMOID, sigmoid_tile, UNARY)

#define CRADLE_SFPU_ENUMERATOR(name, call, shape) CRADLE_SFPU_##name,
enum cradle_sfpu_function { CRADLE_SFPU_FUNCTIONS(CRADLE_SFPU_ENUMERATOR) CRADLE_SFPU_COUNT };

/* The fields of `op`. */
#define CRADLE_SFPU_FUNCTION_SHIFT 8
