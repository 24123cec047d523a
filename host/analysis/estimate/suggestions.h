/*
 * Tries the changes that the critical path points to. Each is made to a copy of the recording,
 * which is then replayed, and is suggested only if that was quicker.
 */
#pragma once

#include "host/analysis/estimate/critical_path.h"

/* What doubling those buffers gave. */
struct deeper_buffers {
    uint64_t indices; /* a bit for each; 0 if it was not tried, or did not help */
    uint64_t cycles;
};

struct deeper_buffers suggestions_find(const struct replay *replay,
                                       const struct critical_path *path,
                                       struct launch_estimate *launch);
