// The type of scratch::NAME.
#pragma once

#include <cstdint>

struct ScratchpadBindingToken {
    uint32_t address_arg; // which common runtime argument has its address
    uint32_t bytes;
    uint8_t format;
};
