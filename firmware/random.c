#include "firmware/random.h"

static uint32_t counter;
static uint32_t one_in[DECISION_COUNT];

/* A counter through MurmurHash3's finaliser, so that neighbouring seeds have nothing in common. */
static uint32_t mix(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return bits ^ bits >> 16;
}

uint32_t random_below(uint32_t bound) {
    return seeded() ? mix(counter += 0x9E3779B9U) % bound : 0;
}

void random_init(void) {
    static const uint32_t ODDS[] = {2, 2, 3, 8, 32};
    counter = mix(launch->seed);
    for (unsigned i = 0; i < DECISION_COUNT; i++)
        one_in[i] = ODDS[random_below(sizeof ODDS / sizeof *ODDS)];
}

bool random_decide(enum decision decision) {
    return seeded() && random_below(one_in[decision]) == 0;
}
