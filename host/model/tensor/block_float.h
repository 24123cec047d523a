/*
 * Block floats, rounded as tt-metal's host rounds them. The 16 elements of a face row share the
 * largest of their exponents. Each keeps a code of `bits` bits: a sign over a magnitude.
 *
 * Values are the bits of a float32.
 */
#pragma once

#include "host/model/tensor/format.h"

uint8_t block_exponent(const uint32_t *values, unsigned count);

/* `exponent` is at least the value's own. */
unsigned block_encode(uint32_t value, uint8_t exponent, unsigned bits);
uint32_t block_decode(unsigned code, uint8_t exponent, unsigned bits);

/* Rounds up to 16 values to what a block would give back that holds `padding` after them. */
void block_round(uint32_t *values, unsigned count, uint32_t padding, unsigned bits);
