/* The pseudo-random decisions of --seed. With no seed, every decision is no. */
#pragma once

#include "firmware/chip.h"

/* Each seed has its own odds for each, so that some seeds decide yes often, and others seldom. */
enum decision { DECISION_YIELD, DECISION_LAND, DECISION_DELAY, DECISION_COUNT };

void random_init(void);
bool random_decide(enum decision decision);

/* From 0 to bound - 1; with no seed, 0. */
uint32_t random_below(uint32_t bound);

static inline bool seeded(void) {
    return unlikely(launch->seed != 0);
}
