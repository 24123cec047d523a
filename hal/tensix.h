// The registers of a Tensix core that Cradle answers: the wall clock, and no others.
#pragma once

#include <cstdint>

#include "abi/memory_map.h"

using uint = unsigned int;

#define RISCV_DEBUG_REG_WALL_CLOCK_L CRADLE_WALL_CLOCK_LOW
#define RISCV_DEBUG_REG_WALL_CLOCK_H CRADLE_WALL_CLOCK_HIGH
