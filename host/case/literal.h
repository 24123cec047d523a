/*
 * Numbers as they are written: decimal, 0x, 0o or 0b, with underscores between digits. What YAML,
 * C and Python would read in different ways, such as 010, is refused.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Reads an unsigned whole number and steps over it. Returns what is wrong with it, or NULL. */
const char *literal_scan_integer(const char **text, int64_t *value);

/* Whether all of `text` is a number with a point or an exponent, an infinity or a NaN. */
bool literal_parse_real(const char *text, double *value);
