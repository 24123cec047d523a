/* A baseline as text. docs/measuring.md has the format. */
#pragma once

#include "host/analysis/baseline/entry.h"

/* Adds to `entries`. `path` is for messages. Text with no words has no entries. */
bool baseline_parse(const char *path, const char *text, size_t size,
                    struct baseline_entry_list *entries, GError **error);

/* Sorts them by name. */
char *baseline_format(struct baseline_entry_list *entries);
