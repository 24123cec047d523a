// How the SFPU's API posts its commands. abi/sfpu.h has their fields.
#pragma once

#include "abi/sfpu.h"
#include "api/compute/common.h"
#include "cradle/compute/command.h"

// Defines the maths thread's call and init of a function of one tile.
#define CRADLE_SFPU_UNARY(call, name)                                                              \
    template <bool = false, bool = false>                                                          \
    CRADLE_INLINE void call##_init() {                                                             \
        MATH(cradle::command(CRADLE_COMMAND_SFPU_INIT | CRADLE_SFPU_##name                         \
                                                            << CRADLE_SFPU_FUNCTION_SHIFT));       \
    }                                                                                              \
    template <bool = false, bool = false>                                                          \
    CRADLE_INLINE void call([[maybe_unused]] uint32_t idst) {                                      \
        MATH(cradle::command(                                                                      \
            CRADLE_COMMAND_SFPU | CRADLE_SFPU_##name << CRADLE_SFPU_FUNCTION_SHIFT, idst));        \
    }
