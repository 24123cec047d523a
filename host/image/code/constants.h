/* Finds the constants that the compiler keeps in registers, such as a mask ahead of a loop. */
#pragma once

#include "host/image/code/code.h"

/* Whether the register holds one value on every way to `pc`, and if so which. */
bool constant_before(const struct image *image, uint32_t pc, unsigned number, uint32_t *value);
