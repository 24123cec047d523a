/* When a circular buffer's pages were pushed and popped, on the clocks of its two agents. */
#pragma once

#include "abi/events.h"
#include "host/base/error.h"

struct buffer_times *buffer_times_new(uint32_t capacity);
void buffer_times_free(struct buffer_times *times);

/*
 * Notes a call that was made at `now`, and returns the earliest time at which it can be over. If
 * the RISC only `queues` its pushes and pops, each takes effect at a later buffer_times_move().
 */
uint64_t buffer_times_note(struct buffer_times *times, const struct cb_event *call, bool queues,
                           uint64_t now);
uint64_t buffer_times_move(struct buffer_times *times, bool pushes, uint32_t pages, uint64_t now);

struct occupancy {
    uint64_t time;
    int64_t pages;
};

/*
 * The next change in the pages held, in order of time. One side's clock may be far ahead of the
 * other's, so a change is certain only when the other side has passed it, or `all_over`.
 */
bool buffer_times_next(struct buffer_times *times, bool all_over, struct occupancy *change);

static inline bool buffer_call_produces(enum cradle_call call) {
    return call == CRADLE_CALL_CB_RESERVE || call == CRADLE_CALL_CB_PUSH ||
           call == CRADLE_CALL_CB_POLL_SPACE;
}
