/* Looking at a kernel's text and the compiler's messages, by pattern: enough for a good guess. */
#pragma once

#include <stdbool.h>

#include "host/base/text_scan.h"

/* Captures the name that a kernel asks for. */
#define SCAN_NAMED_ARG "get_named_(?:compile_time_arg_val|ct_arg)\\s*\\([^\"\\n;]*\"(\\w+)\""

/* How older compute kernels start. */
#define SCAN_OLD_MAIN "void\\s+MAIN\\s*\\{"

/* As scan_read(), followed by the headers that it includes from its own folder. Fails on UTF-16. */
char *scan_read_with_headers(const char *path, GError **error);

/* Whether the text uses the compute API or its helpers, and not the API of data movement. */
bool scan_is_compute(const char *text);
