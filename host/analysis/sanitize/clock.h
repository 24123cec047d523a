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

/* Up to `certain`, an agent's time is known in every order of landing; the rest is by a counter. */
struct clock_basis {
    uint32_t certain;
    uint32_t counter; /* see counters.h */
};

struct clock {
    unsigned agent;
    uint32_t *times;                /* by agent */
    struct clock_basis *bases;      /* by agent */
    struct agent_number_list known; /* the other agents whose time is not 0, in order */
    struct clock_snapshot *snapshot;
};

void clock_init(struct clock *clock, unsigned agent, unsigned agent_count);
void clock_clear(struct clock *clock);

/* The present, to be released with moment_clear(). */
struct moment clock_moment(struct clock *clock);

/* Orders the moment before the present, by that counter or 0. Returns whether the clock changed. */
bool clock_join(struct clock *clock, const struct moment *moment, uint32_t counter);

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

/* The counter by which alone the clock knows of that time of an agent, or 0. */
static inline uint32_t clock_counter(const struct clock *clock, unsigned agent, uint32_t time) {
    return clock->bases[agent].certain < time ? clock->bases[agent].counter : 0;
}
