/* What the code goes on to do with some bits of its registers, over every path from a point. */
#pragma once

#include "host/image/code/code.h"

enum bit_use {
    USE_IS_READ = 1 << 0, /* an instruction reads the register, if only to drop those bits */
    USE_IS_TESTED = 1 << 1,
    USE_IS_COPIED = 1 << 2,   /* by code_copying_store() of the load */
    USE_IS_PUT_BACK = 1 << 3, /* stored where they were loaded from */
    USE_ESCAPES = 1 << 4,     /* into memory, an address or a call; or out of sight */
};

/* Each returns a set of enum bit_use. */
unsigned uses_of_loaded(struct code_point load);

/* For one byte of the load. A mask or shift that is not a constant is taken to drop it. */
unsigned uses_of_loaded_byte(struct code_point load, unsigned byte);

/* `registers` has a bit for each. */
unsigned uses_of_registers(struct code_point from, uint32_t registers);

/* Of the variable at that offset from the stack pointer. */
unsigned uses_of_variable(struct code_point from, uint32_t offset);
