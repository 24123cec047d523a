// For clang-tidy, in place of the macros that Cradle generates for each kernel: a reader on a p150,
// or all three threads of a compute kernel at once.
#pragma once

#define ARCH_BLACKHOLE 1
#define NUM_DRAM_BANKS 8
#define LOG_BASE_2_OF_NUM_DRAM_BANKS 3
#define NUM_L1_BANKS 110
#define IS_NOT_POW2_NUM_L1_BANKS 1
#define PCIE_NOC_X 19
#define PCIE_NOC_Y 24
#define CRADLE_L1_BYTES 0x180000
#define CRADLE_LOCAL_RAM_BYTES 8192
#define CRADLE_ZEROS_BASE 0x33E0
#define CRADLE_ZEROS_BYTES 512
#define CRADLE_L1_ALIGNMENT 16
#define CRADLE_DRAM_ALIGNMENT 64
#define CRADLE_PACKET_BYTES 16384
#define CRADLE_CB_COUNT 64
#define CRADLE_FIRST_TILE_X 1
#define CRADLE_FIRST_TILE_Y 2

#define PROCESSOR_INDEX 1
#define KERNEL_BUILD 1

#ifdef COMPILE_FOR_TRISC
#define TRISC_UNPACK 1
#define TRISC_MATH 1
#define TRISC_PACK 1
#define CRADLE_DST_32_BIT 0
#define CRADLE_DST_FULL_SYNC 0
#define CRADLE_MATH_APPROX 0
#define CRADLE_BFP8_PACK_PRECISE 0
#define CRADLE_MATH_FIDELITY 4
#define CRADLE_CB_UNPACKS_TO_DST 0
#else
#define COMPILE_FOR_NCRISC 1
#define NOC_INDEX 0
#define NOC_MODE 0
#endif

// Buffers 0 to 17, and the arguments, as the tests' kernels assert them to be.
#define FOUR(value) value, value, value, value
#define SIXTEEN(value) FOUR(value), FOUR(value), FOUR(value), FOUR(value)
#define CRADLE_CB_FORMATS SIXTEEN(24), 5, 6
#define CRADLE_CB_TILE_BYTES SIXTEEN(4096), 1024, 1088
#define CRADLE_CB_TILE_HEIGHTS SIXTEEN(32), 16, 32
#define CRADLE_CB_TILE_WIDTHS SIXTEEN(32), 32, 32
#define KERNEL_COMPILE_TIME_ARG_MAP                                                                \
    {"noc", 0}, {"answer", 42}, {"n", 5}, {"rows", 48}, {"tile_bytes", 2048}, {"cb_sum", 16},      \
        {"k_tiles", 4}, {"n_tiles", 4}, {"block_depth", 2}, {"most_rows", 2}, {"most_columns", 2}, \
        {"own", 7},

#ifndef KERNEL_COMPILE_TIME_ARGS
#define KERNEL_COMPILE_TIME_ARGS 2, 128, 2, 128, 0, 128, 1, 128, 1, 1, 8, 8, 258
#endif
