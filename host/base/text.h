/* Small helpers for text: wording of messages, spelling hints, escaping and parsing. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* "" for one, otherwise "s". */
const char *text_plural(uint64_t count);

/* " (did you mean 'x'?)" for the nearest of the NULL-terminated `known`, or "" if none is near. */
char *text_did_you_mean(const char *word, const char *const *known);

/* Whether `word` is `known` in any capitals, with under a third of its letters wrong. */
bool text_is_spelt_like(const char *word, const char *known);

/* Of the mark that some editors put before UTF-8 text; 0 if there is none. */
unsigned text_bom_length(const char *text);

/* In decimal, or after "0x" in hexadecimal. */
bool text_parse_number(const char *text, uint64_t *number);

/* For a terminal: control characters, line ends and bytes that are not UTF-8 become "\x1b". */
char *text_printable(const char *text);
void text_append_printable(GString *text, const char *bytes, size_t size);

/* Levenshtein's distance, ignoring case. Only the first 64 bytes of `from` count. */
size_t text_edit_distance(const char *from, const char *to);

/* g_strdup() as a GCopyFunc. */
void *text_copy(const void *text, void *unused);

/* The length of the C identifier that starts the text; 0 if none does. */
size_t text_identifier_length(const char *text);

/* After a space, unless it is the first; in quotes, if a shell would need them. */
void text_append_shell_word(GString *command, const char *word);
