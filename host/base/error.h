/*
 * Errors are GErrors whose code is the exit status. Each helper returns false, so that a failing
 * function can end with `return fail_at(...)`.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "cradle.h"

#define CRADLE_ERROR g_quark_from_static_string("cradle-error")

/* Where the user wrote something. `file` is interned; `line` is 0 if there is none. */
struct origin {
    const char *file;
    unsigned line;
};

/* "file:line", or the file alone. A client with no files gives a label, such as "kernels[0]". */
char *origin_text(struct origin origin);

/* For one that is in the same file as a message's own: "line 12", or else its label. */
char *origin_brief(struct origin origin);

/* The user's mistake: "file:line: cause", on one line. */
bool fail_at(GError **error, struct origin origin, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Says that `word` is no known `what`, and what was perhaps meant. `known` is ended by NULL. */
bool fail_unknown_word(GError **error, struct origin origin, const char *what, const char *word,
                       const char *const *known);

/* The user's mistake, where no file is involved. */
bool fail_input(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The environment's fault, or Cradle's. */
bool fail_broken(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same, followed by what errno says. */
bool fail_errno(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Errors of other domains count as the environment's. */
enum cradle_status error_status(const GError *error);
