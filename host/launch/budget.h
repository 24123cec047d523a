/* How many instructions a launch may take before it counts as endless. */
#pragma once

#include "host/launch/launch.h"

struct budget {
    uint64_t risc;
    uint64_t chip;
};

struct budget budget_of(const struct launch_map *map, const struct launch_request *request);
