/*
 * Metal 2.0's other form of entry: a function that is marked TT_KERNEL, and whose parameters are
 * the kernel's named arguments. As upstream, it is read from the kernel's own file, unpreprocessed.
 */
#pragma once

#include "host/base/error.h"

struct entry {
    char *name;
    struct origin origin;
    GPtrArray *template_parameters; /* names: the compile-time arguments */
    GPtrArray *parameters;          /* the run-time ones */
};

/* Leaves `entry` alone if the file has no mark, or cannot be read: the compiler reports that. */
bool entry_read(const char *path, struct entry **entry, GError **error);
void entry_free(struct entry *entry);
