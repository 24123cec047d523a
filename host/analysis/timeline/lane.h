/*
 * A lane of the timeline: one agent's clock, and the tracks that show what it does. Open it, give
 * it the agent's events in order, and close it.
 */
#pragma once

#include "host/analysis/stats/stats.h"
#include "host/analysis/timeline/records.h"
#include "host/launch/map.h"

enum { LANE_MAX_ZONES = 32 };

/* Transfers of one kind on one NOC, from the first until the wait that covers them. */
struct transfer_batch {
    uint64_t start;
    struct flow flow;
};

struct lane {
    FILE *stream;
    const struct launch_map *map;
    const struct agent *agent;
    struct trace_track track;
    unsigned records_left;
    struct risc_clock *clock; /* of a RISC's own lane, for its findings */

    uint64_t start;
    uint64_t instructions;
    uint64_t waited;
    uint32_t blocked_at; /* the site of a wait that is not over, or 0 */

    struct transfer_batch batches[CRADLE_NOCS][FLOW_KINDS];
    unsigned named_batches; /* a bit for each whose track has its name */

    unsigned zone_depth; /* only the outer LANE_MAX_ZONES are kept */
    struct trace_zone {
        uint64_t start;
        char *name; /* NULL if there was no room for it */
    } zones[LANE_MAX_ZONES];
};

void lane_open(struct lane *lane, FILE *stream, const struct launch_map *map, unsigned agent,
               uint64_t start, unsigned max_records);

/* For a TRISC's queue, whose `instructions` are tiles. It takes half of the thread's records. */
void lane_open_queue(struct lane *queue, struct lane *thread);

/* `end` is when the whole launch was over. A queue needs only the first of the two. */
void lane_close_wait(struct lane *lane, uint64_t end);
void lane_close(struct lane *lane, uint64_t end);

static inline uint64_t lane_now(const struct lane *lane) {
    return lane->start + lane->instructions + lane->waited;
}

/* Counts a record against the limit, and returns whether it fits. The last says that the rest is
 * left out. */
bool lane_reserve_record(struct lane *lane);

/* Moves the clock on to `until`, which is later than now. */
void lane_wait(struct lane *lane, uint64_t until, uint32_t site, const char *what);

/* The same with no record, if `until` is later than now. */
static inline void lane_idle(struct lane *lane, uint64_t until) {
    lane->waited += MAX(until, lane_now(lane)) - lane_now(lane);
}

/* One tile's work of a queue. */
void lane_work(struct lane *queue, uint32_t site, const char *what);

void lane_transfer(struct lane *lane, const struct issue_event *issue);
void lane_noc_wait(struct lane *lane, const struct noc_wait_event *wait);
void lane_note(struct lane *lane, const struct note_event *note);
