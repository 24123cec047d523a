/* Wording that messages share. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* "" for one, otherwise "s". */
const char *plural(uint64_t count);

/* " (did you mean 'x'?)" for the nearest of the NULL-terminated `known`, or "" if none is near. */
char *did_you_mean(const char *word, const char *const *known);

/* Whether `word` is `known` in any capitals, with under a third of its letters wrong. */
bool is_spelt_like(const char *word, const char *known);

/* Of the mark that some editors put before UTF-8 text; 0 if there is none. */
unsigned byte_order_mark_length(const char *text);

/* In decimal, or after "0x" in hexadecimal. */
bool parse_whole_number(const char *text, uint64_t *number);

/* For a terminal: control characters, line ends and bytes that are not UTF-8 become "\x1b". */
char *printable(const char *text);
void append_printable(GString *text, const char *bytes, size_t size);

/* Levenshtein's distance, blind to case. Only the first 64 bytes of `from` count. */
size_t edit_distance(const char *from, const char *to);

/* g_strdup() as a GCopyFunc. */
void *copy_text(const void *text, void *unused);

/* The length of the C identifier that starts the text; 0 if none does. */
size_t identifier_length(const char *text);
