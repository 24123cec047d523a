/*
 * The critical path: back from the end of the last agent, and wherever that waited for another,
 * on through the other. Its parts add up to the launch.
 */
#pragma once

#include "host/analysis/estimate/summary.h"

struct critical_path {
    struct path_line_list lines; /* the longest first */

    uint64_t issue;        /* the short runs of instructions between calls, and turnarounds */
    uint64_t instructions; /* the longer ones */
    uint64_t compute;
    uint64_t stand_ins;
    uint64_t latency;  /* of waits for the NOC: what they would take with no data or traffic */
    uint64_t transfer; /* the rest of those */
    uint64_t untested; /* of both: in flushes, or in waits for a transaction id */

    uint64_t full_buffers; /* a bit for each index at which the path waits for room */
};

/* The caller owns the lines. */
struct critical_path critical_path_find(const struct replay *replay);
