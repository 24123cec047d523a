/* The wait reason of one RISC in a hang: what it waits for, and what the other side did. */
#pragma once

#include "host/report/finding.h"

/* What the firmware said of a launch that cannot go on. */
struct final_state {
    const struct launch_map *map;
    GArray *buffers; /* struct cb_state_event */
    bool *exited;    /* for each RISC */
};

/* Why it waits, the likeliest root of a hang first. */
enum cause {
    CAUSE_BUDGET,
    CAUSE_NO_PEER,
    CAUSE_RIVAL,
    CAUSE_PEER_ENDED,
    CAUSE_VALUE_PASSED,
    CAUSE_SPIN,
    CAUSE_VALUE_SHORT,
    CAUSE_PEER_WAITS,
};

struct wait_reason {
    enum cause cause;
    uint32_t object;  /* the buffer's index, or the semaphore's address */
    unsigned blocker; /* the RISC that could end the wait but is stuck too, or NO_AGENT */
    GString *text;    /* goes after the RISC's name */
};

struct wait_reason wait_reason_of(const struct final_state *state_at_end,
                                  const struct fault_event *event);
const char *cause_help(enum cause cause);
