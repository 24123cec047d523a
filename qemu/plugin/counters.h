/* The file through which the host and the profiler's plugin for QEMU share their counters. */
#pragma once

#include <stdint.h>

#include "abi/memory_map.h"
#include "abi/nodes.h"
#include "abi/rv32.h"

#define COUNTERS_ARGUMENT "counters="

enum code_role {
    CODE_OF_LIBRARY, /* no line of the user's is inlined around it */
    CODE_OF_USER,
    CODE_UNCOUNTED,
};

/* One instruction of an image, on one RISC. */
struct counter {
    uint64_t times;
    uint64_t in_library; /* instructions from here until the user's code is next reached */
    uint32_t callee;     /* the address of the first of those, the last time */
    uint32_t role;
};

struct counter_range {
    uint32_t first;
    uint32_t count;
};

struct counter_file {
    struct counter_range slots[CRADLE_CODE_SLOTS]; /* counters in which the host has set `role` */
    struct counter_range riscs[MAX_RISCS];
    struct counter counters[];
};
