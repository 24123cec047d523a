/* A baseline as text. docs/measuring.md has the format. */
#pragma once

#include "host/tools/baseline/entry.h"

/* Returns struct entry. `path` is for messages. Text with no words has no entries. */
GPtrArray *entries_parse(const char *path, const char *text, size_t size, GError **error);

/* Sorts them by name. */
char *entries_format(GPtrArray *entries);
