// How a thread posts one of the card's own instructions: abi/vector.h has those that are modelled.
//
// Custom SFPU code has hundreds, in unrolled loops, so each is a call and is not posted in line.
// Every function between a kernel and that call must be CRADLE_INLINE.
#pragma once

#include "abi/vector.h"
#include "cradle/engine.h"

namespace cradle {

// The host finds its calls by this name.
extern "C" [[gnu::noipa]] inline void cradle_issue_word(uint32_t instruction) {
    post_from(reinterpret_cast<uintptr_t>(__builtin_return_address(0)) - sizeof(uint32_t),
              CRADLE_COMMAND_VECTOR, instruction, 0, 0);
}

CRADLE_INLINE constexpr uint32_t encode(uint32_t opcode, uint32_t fields = 0) {
    return (opcode << CRADLE_OPCODE_SHIFT) + fields;
}

CRADLE_INLINE void issue(uint32_t opcode, uint32_t fields = 0) {
    cradle_issue_word(encode(opcode, fields));
}

} // namespace cradle
