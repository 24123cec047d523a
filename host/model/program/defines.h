/* Macros from the user. They end up as lines of a header, so each must stay one #define. */
#pragma once

#include "host/base/error.h"

/* Why a macro cannot be defined like that, or NULL. `name` may have parameters, as in "F(a,b)". */
const char *define_problem(const char *name, const char *value);

/* Checks each "NAME" or "NAME=VALUE" of -D, and lays it over an array of "NAME=VALUE". */
bool defines_override(GPtrArray *defines, const GPtrArray *flags, GError **error);
