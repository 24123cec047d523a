/*
 * Converts numbers between types. A value that the new type cannot hold is an error, not clamped.
 */
#pragma once

#include "host/model/tensor/format.h"

/* Exact, but for integers of more than 53 bits. */
double number_read(struct number_type type, const void *number);
void numbers_read(struct number_type type, double *values, const void *numbers, size_t count);

/*
 * Writes one plain element. Floats are rounded to nearest, ties to even. Returns false if the
 * value is out of range, or is a fraction where `type` is an integer.
 */
bool number_write(struct number_type type, void *element, double value);

/* With the fewest digits that read back as the same number, in any locale. */
char *number_text(struct number_type type, const void *number);
char *double_text(double value);

bool number_types_equal(struct number_type one, struct number_type other);

/* To plain elements. Integers must stay exact. Returns how many were converted. */
size_t numbers_convert(struct number_type to, void *elements, struct number_type from,
                       const void *numbers, size_t count);
