/*
 * Writes HTML and SVG. Markup goes out through fprintf(), and any text that is not Cradle's own
 * through these, which keep it text. Numbers in markup are whole, so no locale changes them.
 */
#pragma once

#include <stdio.h>

#include "host/base/text_table.h"

/* Control characters and bytes that are not UTF-8 appear as they do in a terminal: "\x1b". */
void html_text(FILE *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A whole element that holds only text. `tag` is markup, and may go on with attributes. */
void html_element(FILE *out, const char *tag, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Opens a table's body. `sides` has 'l' or 'r' for each heading, as for text_table_open(). */
void html_table_open(FILE *out, const char *class, const char *sides, const char *const *headings);
void html_table_close(FILE *out);

/* A cell with a number that keeps to the right. */
void html_count_cell(FILE *out, uint64_t count);

/* A cell with a percentage and its bar. `colour` is a class of page.css. */
void html_share_cell(FILE *out, const char *colour, uint64_t part, uint64_t whole);

/* "12.5%", for a reader or as a length. */
static inline struct digits html_share(uint64_t part, uint64_t whole) {
    return digits_percentage((double)part, (double)MAX(whole, 1));
}
