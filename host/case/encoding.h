/* From a file's bytes, as some editor saved them, to text that libyaml accepts. */
#pragma once

#include "host/base/error.h"

/* Stands for bytes that were not UTF-8. They are harmless in a comment, and refused elsewhere. */
#define NOT_UTF8 "\xEF\xBF\xBD"

/* UTF-8 with no byte order mark and with "\n" between lines. Every line keeps its number. */
char *decode_text(const char *path, const char *bytes, size_t size, GError **error);
