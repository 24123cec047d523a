// How a compute kernel's thread posts a command to the Tensix coprocessor. abi/commands.h has the
// commands. As with a transfer, every function between a kernel and this must be CRADLE_INLINE.
#pragma once

#include "abi/commands.h"
#include "cradle/engine.h"

namespace cradle {

static_assert(sizeof(cradle_command) == sizeof(cradle_request));

// Words that are not given are 0, but for the last: only the form below stores that.
CRADLE_INLINE void command(uint32_t op, uint32_t word0 = 0, uint32_t word1 = 0, uint32_t word2 = 0,
                           uint32_t word3 = 0) {
    post(op, word0, uint64_t{word2} << 32 | word1, word3);
}

CRADLE_INLINE void command(uint32_t op, uint32_t word0, uint32_t word1, uint32_t word2,
                           uint32_t word3, uint32_t word4) {
    set_last_word(word4);
    command(op, word0, word1, word2, word3);
}

} // namespace cradle
