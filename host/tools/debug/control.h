/*
 * Running and stopping. QEMU stops for many reasons, and this decides which of them gdb is sent.
 *
 * To gdb, a call into the engine is one instruction, however many other RISCs run meanwhile. The
 * machine is shown only while a kernel's own code is about to run, or just after an event: anywhere
 * else in the firmware, its state may be half changed.
 */
#pragma once

#include "host/tools/debug/points.h"

#define NO_RISC G_MAXUINT

/* gdb numbers threads from 1, in the order in which it is told of them. */
static inline unsigned gdb_thread_of(unsigned risc) {
    return risc + 1;
}

/* NO_RISC if there is no such thread. */
static inline unsigned gdb_thread_risc(const struct launch_map *map, int64_t thread) {
    return thread >= 1 && thread <= map->risc_count ? (unsigned)thread - 1 : NO_RISC;
}

/* Events have the same indices only in launches with the same flags. */
enum { DEBUG_LAUNCH_FLAGS = LAUNCH_PRECISE | LAUNCH_LOG };

/*
 * A kernel's load or store. Its event is sent only at the RISC's next entry into the engine, so it
 * is awaited with a watchpoint, from the firmware's last event before it.
 */
struct goal_access {
    struct point watchpoint; /* of no bytes, if the goal is no access */
    uint32_t site;
    uint32_t events_before; /* up to that one of the firmware's */
    unsigned repeats;       /* how often the site makes the same access in between */
};

/* Where the session starts. */
struct debug_goal {
    unsigned program;
    unsigned risc;
    uint64_t event;     /* NO_EVENT for the RISC's kernel_main */
    bool is_fatal;      /* that event is a fault, and the firmware will stop for it */
    bool fails;         /* it is a finding that makes the case fail */
    char *stop_message; /* what to tell the user there, or NULL */
    struct goal_access access;
};

/* The protocol's numbers. */
enum stop_signal { STOP_PLAIN = 0, STOP_INTERRUPT = 2, STOP_TRAP = 5 };

struct debug_stop {
    unsigned risc;
    enum stop_signal signal;
    struct point watchpoint; /* of no bytes, unless one was hit */
};

/* What gdb last asked for. */
struct resume_request {
    unsigned stepper; /* the RISC to step, or NO_RISC */
    unsigned only;    /* the one RISC that gdb thinks is running, and may be told of; or NO_RISC */
};

struct control {
    struct target *target;
    struct chip_state *state;
    struct points points;
    const struct debug_goal *goal; /* NULL once it is reached */
    bool awaits_access;            /* the goal's watchpoint is set, and gdb has none yet */
    unsigned repeats_passed;

    struct resume_request request;
    uint32_t returns[2]; /* where that step may come out of the engine; 0 if it is not there */
    bool running;
    bool interrupted;       /* the next event ends the run */
    bool mid_access;        /* the engine is at a watchpoint, and the next event ends its work */
    struct watch_hit hit;   /* gdb's watchpoint among those, if any */
    bool step_already_done; /* gdb will step over a watched access that is already done */

    struct debug_stop stop;          /* the latest */
    GString *stop_message;           /* sentences about it, until gdb fetches them */
    struct finding_list faults_seen; /* owned */
    bool failed;                     /* a RISC has faulted, or all are blocked */
};

/* Also sets the machine going, towards the goal. */
void control_start(struct control *control, struct target *target, struct chip_state *state,
                   const struct debug_goal *goal);
void control_clear(struct control *control);

/* These two return whether there is a new `stop` for gdb. Otherwise the machine runs. */
bool control_resume(struct control *control, struct resume_request request);
bool control_on_stub_readable(struct control *control);

void control_interrupt(struct control *control);

/* Lets the launch run to its end. */
void control_release(struct control *control);
