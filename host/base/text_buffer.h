/*
 * Text on its way to a terminal. Paths, source lines and a guest's words may hold any bytes, so all
 * that is written here has its control characters escaped.
 */
#pragma once

#include "host/base/error.h"

enum ink { INK_PLAIN, INK_BOLD, INK_ERROR, INK_WARNING, INK_NOTE, INK_GOOD };

struct page {
    GString *text;
    bool colour;
    char *folder;        /* the current one */
    GHashTable *sources; /* the files quoted so far */
};

void page_open(struct page *page, bool colour);

/* Returns the text. */
char *page_close(struct page *page);

void page_write(struct page *page, enum ink ink, const char *format, ...) G_GNUC_PRINTF(3, 4);
void page_end_line(struct page *page);

/* Whole lines, such as a compiler's. */
void page_write_lines(struct page *page, const char *lines);

/* "file:line: ", with the path relative to the current folder if that is shorter. */
void page_write_origin(struct page *page, enum ink ink, struct origin origin);

/* That line of that file, cut short if it is long; "" if it cannot be read. */
char *page_source_line(struct page *page, struct origin origin);

/* The same, written beside its number. */
void page_quote(struct page *page, struct origin origin);
