// The parts of a core's memory map that kernels name.
#pragma once

#include "abi/memory_map.h"

#define MEM_L1_BASE 0
#define MEM_L1_SIZE CRADLE_L1_BYTES
#define MEM_LOCAL_BASE CRADLE_LOCAL_RAM_BASE
#define MEM_BRISC_LOCAL_SIZE CRADLE_LOCAL_RAM_BYTES
#define MEM_NCRISC_LOCAL_SIZE CRADLE_LOCAL_RAM_BYTES

#define MEM_ZEROS_BASE CRADLE_ZEROS_BASE
#define MEM_ZEROS_SIZE CRADLE_ZEROS_BYTES

#define MEM_NOC_ATOMIC_RET_VAL_ADDR 4

// Blackhole stages an inline write's value here: a slot for each RISC and NOC.
#define MEM_L1_INLINE_BASE 32
#define MEM_L1_INLINE_SIZE_PER_NOC 16
