/* Tables of figures for a terminal, each column as wide as its widest cell. */
#pragma once

#include <stdint.h>

#include "host/base/text_buffer.h"

struct text_table {
    const char *sides; /* 'l' or 'r' for each column: the side that its cells keep to */
    GPtrArray *cells;  /* row by row, the headings first */
};

/* `headings` has one for each of `sides`. */
struct text_table text_table_open(const char *sides, const char *const *headings);
void text_table_add(struct text_table *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
void text_table_add_count(struct text_table *table, uint64_t count);

/* Writes it and an empty line, unless it has no rows; and frees it. */
void text_table_close(struct text_table *table, struct text_buffer *out);

/* A number to print at once: "%s", digits_grouped(1234567).text gives "1,234,567". */
struct digits {
    char text[sizeof "18,446,744,073,709,551,615"];
};

struct digits digits_grouped(uint64_t count);

/* At most five characters: "987", "9876", "98.8k", "987k", "9.88M". */
struct digits digits_abridged(uint64_t count);

/* "12.5%", whatever the locale. */
struct digits digits_percentage(double part, double whole);
