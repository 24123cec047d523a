/* Cradle's own files, and the files that it leaves for the user. */
#pragma once

#include <stdio.h>

#include "host/base/error.h"

/* A path under share/cradle, which lies beside the folder of the running command or library. */
char *share_path(const char *name);

/* The way to `path` from `folder`, which is absolute. */
char *relative_path(const char *path, const char *folder);

/* How a file's name starts while it is being written. */
#define DRAFT_PREFIX ".cradle-"

/* A file that appears whole or not at all. Freeing it before output_commit() leaves no trace. */
struct output {
    FILE *stream;
    char *path;
    char *draft;
};

/* Makes missing folders. A path that cannot be opened is the user's mistake. */
struct output *output_open(const char *path, GError **error);
bool output_commit(struct output *output, GError **error);
void output_free(struct output *output);

typedef struct output Output;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)

/* All three steps in one. */
bool output_write(const char *path, const void *bytes, size_t size, GError **error);
