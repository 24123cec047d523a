/* Traces a compile error back to the compile-time arguments that have a part in it. */
#pragma once

#include <glib.h>

/* Captures the name that a kernel asks for. */
#define NAMED_ARG "get_named_(?:compile_time_arg_val|ct_arg)\\s*\\([^\"\\n;]*\"(\\w+)\""

/* Those behind the first error, nearest first: each an index in decimal, or a name. */
GPtrArray *suspects_find(const char *messages, const char *kernel_source);
