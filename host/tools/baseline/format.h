/* A baseline as text. docs/measuring.md has the format. */
#pragma once

#include "host/tools/baseline/entry.h"

/* Returns struct baseline_entry. `path` is for messages. Text with no words has no entries. */
GPtrArray *baseline_parse(const char *path, const char *text, size_t size, GError **error);

/* Sorts them by name. */
char *baseline_format(GPtrArray *entries);
