// Where the kernel's core is, in the logical grid.
#pragma once

#include "cradle/engine.h"

// hal/runtime/support.cpp gives these their addresses.
extern uint8_t my_logical_x_, my_logical_y_, my_relative_x_, my_relative_y_;

CRADLE_INLINE uint8_t get_absolute_logical_x() {
    return cradle_own_port.logical_x;
}

CRADLE_INLINE uint8_t get_absolute_logical_y() {
    return cradle_own_port.logical_y;
}

// Relative to the sub-device, and the only one is the whole grid.
CRADLE_INLINE uint8_t get_relative_logical_x() {
    return get_absolute_logical_x();
}

CRADLE_INLINE uint8_t get_relative_logical_y() {
    return get_absolute_logical_y();
}
