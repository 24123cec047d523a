/*
 * Text on its way to a terminal. Paths, source lines and a guest's words may hold any bytes, so all
 * that is written here has its control characters escaped.
 */
#pragma once

#include "host/base/error.h"

enum colour { COLOUR_PLAIN, COLOUR_BOLD, COLOUR_ERROR, COLOUR_WARNING, COLOUR_NOTE, COLOUR_GOOD };

struct text_buffer {
    GString *text;
    bool colour;
    char *folder;        /* the current one */
    GHashTable *sources; /* the lines of each file quoted so far */
};

void text_open(struct text_buffer *out, bool colour);

/* Returns the text. */
char *text_close(struct text_buffer *out);

void text_write(struct text_buffer *out, enum colour colour, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void text_end_line(struct text_buffer *out);

/* Whole lines, such as a compiler's. */
void text_write_lines(struct text_buffer *out, const char *lines);

/* "file:line: ", with the path relative to the current folder if that is shorter. */
void text_write_origin(struct text_buffer *out, enum colour colour, struct origin origin);

/* That line of that file, cut short if it is long; "" if it cannot be read. */
char *text_source_line(struct text_buffer *out, struct origin origin);

/* The same, written beside its number. */
void text_quote(struct text_buffer *out, struct origin origin);
