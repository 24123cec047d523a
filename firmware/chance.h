/* The choices that --seed leaves to chance. With no seed, no chance is ever taken. */
#pragma once

#include "firmware/chip.h"

/* Each seed has its own odds for each, so that seeds differ in character and not only in luck. */
enum chance { CHANCE_TO_YIELD, CHANCE_TO_LAND, CHANCE_TO_DAWDLE, CHANCE_COUNT };

void chance_init(void);
bool chance_taken(enum chance chance);

/* From 0 to bound - 1; with no seed, 0. */
uint32_t chance_below(uint32_t bound);

static inline bool seeded(void) {
    return unlikely(launch->seed != 0);
}
