/* Reads the `op` of one of the SFPU's commands. */
#pragma once

#include <stdbool.h>

#include "abi/sfpu.h"

_Static_assert(CRADLE_SFPU_COUNT <= UINT8_MAX + 1, "a function's number has 8 bits");

/* It may be CRADLE_SFPU_COUNT or more, if a stray store has hit the command. */
static inline unsigned op_function(uint32_t op) {
    return (uint8_t)(op >> CRADLE_SFPU_FUNCTION_SHIFT);
}

static inline bool op_is_init(uint32_t op) {
    return (op & CRADLE_COMMAND_KIND_MASK) != CRADLE_COMMAND_SFPU;
}
