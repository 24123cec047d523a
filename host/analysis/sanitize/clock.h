/*
 * Vector clocks. Each agent counts its own time, and knows of each other agent the latest time
 * that is ordered before its present. What it passes on is sparse and shared, since most agents
 * only ever synchronize within their own core.
 */
#pragma once

#include <stdint.h>

#include "host/base/list.h"

/* A point in one agent's run, with what the agent then knew of the others. */
struct moment {
    uint32_t agent;
    uint32_t time;
    struct clock_snapshot *snapshot; /* reference-counted; NULL if it knew nothing */
};

struct agent_number_list LIST_OF(uint32_t);

struct clock {
    unsigned agent;
    uint32_t *times;                /* by agent */
    struct agent_number_list known; /* the other agents whose time is not 0 */
    struct clock_snapshot *snapshot;
};

void clock_init(struct clock *clock, unsigned agent, unsigned agent_count);
void clock_clear(struct clock *clock);

/* The present, to be released with moment_clear(). */
struct moment clock_moment(struct clock *clock);

/* Orders the moment before the present. Returns whether the clock changed. */
bool clock_join(struct clock *clock, const struct moment *moment);

bool moment_follows(const struct moment *moment, const struct moment *earlier);
void moment_clear(struct moment *moment);

static inline uint32_t clock_now(const struct clock *clock) {
    return clock->times[clock->agent];
}

static inline uint32_t clock_tick(struct clock *clock) {
    return ++clock->times[clock->agent];
}

static inline bool clock_follows(const struct clock *clock, const struct moment *moment) {
    return clock->times[moment->agent] >= moment->time;
}
