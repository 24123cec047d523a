/*
 * Integer expressions, with C's operators and precedence, in 64 bits. Division rounds down, as in
 * Python, so that (i - 1) % n is the core before this one. Overflow is an error.
 */
#pragma once

#include <stdint.h>

#include "host/base/error.h"

/* The names that an expression may use. */
struct expression_scope {
    GHashTable *constants; /* name -> int64_t *; may be NULL */
    bool on_core;
    int64_t x, y, i, n;
    bool in_repeat;
    int64_t k;
};

/* A number by itself may be written as 2048.0 or 1e6. On failure, `*problem` is a phrase for the
 * caller to free. */
bool expression_evaluate(const char *text, const struct expression_scope *scope, int64_t *value,
                         char **problem);

/* Whether expressions already give the name a meaning. */
bool expression_reserves(const char *name);
