// No line of this has code.
#pragma once

template <uint32_t STEP>
uint32_t never_instantiated(uint32_t value) {
    return value + STEP; // 0
}
