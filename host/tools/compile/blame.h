/* Traces a compile error back to the compile-time arguments that have a part in it. */
#pragma once

#include <glib.h>

/* Those behind the first error, nearest first: each an index in decimal, or a name. */
GPtrArray *blame_arguments(const char *messages, const char *kernel_source);
