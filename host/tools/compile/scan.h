/* Looking at a kernel's text and the compiler's messages, by pattern: enough for a good guess. */
#pragma once

#include <glib.h>

/* A file without its comments, every line in its place; "" if it cannot be read. */
char *read_code(const char *path);

/* The same, followed by the headers that it includes from its own folder. Fails on UTF-16. */
char *read_code_with_headers(const char *path, GError **error);

/* The first group of the first match, or NULL. ^ and $ match at each line. */
char *capture(const char *pattern, const char *text);

/* The same for every match. */
GPtrArray *capture_all(const char *pattern, const char *text);
