/*
 * Two things that the vendor's GCC takes and GCC 12 does not: `#pragma GCC unroll` that counts by a
 * template's parameter, and static_assert(false) in a template that is not instantiated. A kernel
 * that fails at one of them is preprocessed, rewritten, and compiled again.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Goes by the source lines that the messages quote, whatever the compiler says of them. */
bool dialect_is_quoted(const char *messages);

/* Of preprocessed text. Every line keeps its number. */
char *dialect_rewrite(GBytes *source);
