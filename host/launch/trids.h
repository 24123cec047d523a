/* The transaction ids in a chip's command buffers, which last from one launch to the next. */
#pragma once

#include "abi/port.h"
#include "host/base/error.h"

struct left_trid {
    uint8_t id;
    struct origin origin; /* the line that set it */
};

struct left_trids {
    struct left_trid at[CRADLE_MAX_CORES][CRADLE_NOCS][CRADLE_COMMAND_BUFFERS];
};
