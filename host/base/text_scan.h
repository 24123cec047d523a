/* Searching C++ source and a compiler's messages by pattern. ^ and $ match at each line. */
#pragma once

#include <glib.h>

/* A character, a string or a raw string. */
#define SCAN_LITERAL                                                                               \
    "R\"(\\w*)\\((?s:.*?)\\)\\g{-1}\"|\"(?:\\\\(?s:.)|[^\"\\\\\\n])*+\"|'(?:\\\\.|[^'\\\\\\n])'"

/* What follows the # of a preprocessor directive, to the end of its last line. */
#define SCAN_DIRECTIVE_REST "(?:\\\\\\r?\\n|[^\\n])*+"

/* Each match is replaced by spaces, but for its line ends. */
char *scan_blank(const char *pattern, const char *text);

/* The same for the comments, and for a byte order mark. */
char *scan_blank_comments(const char *source);

/* A source file, with a space for each NUL byte, as GCC takes it; "" if it cannot be read. */
char *scan_read_whole(const char *path);

/* The same, with its comments blanked. */
char *scan_read(const char *path);

/* The first group of the first match, or NULL. */
char *scan_first(const char *pattern, const char *text);

/* The same for every match. */
GPtrArray *scan_all(const char *pattern, const char *text);

/* Where that line starts, counted from 1; or the last line, if there are fewer. */
const char *scan_to_line(const char *text, unsigned line);
