/* Searching a kernel's text and the compiler's messages by pattern. */
#pragma once

#include <glib.h>

/* A file without its comments, every line in its place; "" if it cannot be read. */
char *scan_read(const char *path);

/* The first group of the first match, or NULL. ^ and $ match at each line. */
char *scan_first(const char *pattern, const char *text);

/* The same for every match. */
GPtrArray *scan_all(const char *pattern, const char *text);
