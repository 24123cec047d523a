/*
 * The commands that a compute kernel's three threads post to the Tensix coprocessor. They go
 * through the same ring as transfers do on the other RISCs (abi/port.h).
 *
 * Kernels see these names, hence the prefixes.
 */
#pragma once

#include "abi/port.h"

enum cradle_trisc { CRADLE_UNPACK, CRADLE_MATH, CRADLE_PACK, CRADLE_TRISCS };

#define CRADLE_COMMAND_WORDS 5
#define CRADLE_COMMAND_KIND_MASK 0xFFU

struct cradle_command {
    uint32_t op;   /* its kind; the other bits are that kind's own */
    uint32_t site; /* an address inside the code that posted it */
    uint32_t words[CRADLE_COMMAND_WORDS];
};

enum cradle_command_kind {
    /* The engine posts these two, in CRADLE_CALL_CB_PUSH and CRADLE_CALL_CB_POP. */
    CRADLE_COMMAND_PUSH, /* (index, pages) */
    CRADLE_COMMAND_POP,  /* (index, pages) */
    /* Their fields are in abi/sfpu.h. */
    CRADLE_COMMAND_SFPU_INIT,
    CRADLE_COMMAND_SFPU,
};
