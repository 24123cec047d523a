/*
 * A file that Cradle writes: it appears whole or not at all.
 *
 * Until output_commit() the temporary file has no name, so nothing is left however the process
 * ends. A file that is replaced keeps its mode, and a link is written through.
 */
#pragma once

#include <stdio.h>

#include "host/base/error.h"

/* How a temporary file's name starts, for the instant before it is renamed. */
#define OUTPUT_TEMP_PREFIX ".cradle-"

struct output {
    FILE *stream;
    char *path;
    bool in_place; /* a device, a pipe or /dev/stdout: there is no temporary file */
};

/* Makes missing folders. A path that cannot be opened is the user's mistake. */
struct output *output_open(const char *path, GError **error);
bool output_commit(struct output *output, GError **error);
void output_free(struct output *output);

typedef struct output Output;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)

/* Whether output_open() would write it in place. */
bool output_is_in_place(const char *path);

/* All three steps in one. */
bool output_write(const char *path, const void *bytes, size_t size, GError **error);
