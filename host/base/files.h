/* Paths, the identity of files, and where Cradle's own files lie. */
#pragma once

#include "host/base/error.h"

/* A path under share/cradle, which lies beside the folder of the running command or library. */
char *path_in_share(const char *name);

/* The relative path to `path` from `folder`, which is absolute. */
char *path_relative(const char *path, const char *folder);

/* Where `path` leads once its missing folders are made, as in "new/../case.yaml". Absolute. */
char *path_resolve(const char *path);

/* By the text alone, so both must be spelt alike, and a folder with no closing slash. */
bool path_is_under(const char *path, const char *folder);
bool path_is_under_any(const char *path, const GPtrArray *folders);

/* The same text for every name of a file, links included. For a missing file, its path. */
char *file_identity(const char *path);
bool file_is_same(const char *path, const char *other);

/* Copies an open file to an empty one, and keeps its holes. On failure errno says why. */
bool file_copy_sparse(int from, int to);

/* A relative path starts at `folder`. */
char *path_from(const char *folder, const char *path);
