/* The wait reason of one RISC in a hang: what it waits for, and what the other side did. */
#pragma once

#include "host/report/finding.h"

struct cb_state_list LIST_OF(struct cb_state_event);

/* The state that the firmware reported for a launch that cannot go on. */
struct final_state {
    const struct launch_map *map;
    struct cb_state_list buffers;
    bool *exited; /* for each RISC */
};

/* Why it waits, the likeliest root of a hang first. */
enum wait_cause {
    CAUSE_BUDGET,
    CAUSE_NO_PEER,
    CAUSE_SHARED_SIDE,
    CAUSE_PEER_ENDED,
    CAUSE_SECTION_UNANSWERED,
    CAUSE_OPERANDS_UNMATCHED,
    CAUSE_MAIL_UNMATCHED,
    CAUSE_VALUE_PASSED,
    CAUSE_SPIN,
    CAUSE_VALUE_SHORT,
    CAUSE_PEER_WAITS,
    CAUSE_THREAD_WAITS,
};

struct wait_reason {
    enum wait_cause cause;
    uint32_t object;  /* the buffer's index, or the semaphore's address */
    unsigned blocker; /* the RISC that could end the wait but is stuck too, or NO_AGENT */
    GString *text;    /* goes after the RISC's name */
};

struct wait_reason wait_reason_of(const struct final_state *final, const struct fault_event *event);
const char *wait_cause_help(enum wait_cause cause);

/* "waits for operands". */
const char *queue_wait_text(enum queue_wait wait);
