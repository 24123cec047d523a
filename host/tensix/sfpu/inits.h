/*
 * The rule for the SFPU's inits. On a card, some functions read state that their init loaded, and
 * that other inits and functions overwrite. This follows what each part of it holds.
 */
#pragma once

#include "abi/tile.h"
#include "host/tensix/sfpu/uses.h"

struct overwriter {
    uint32_t op; /* 0 if there has been none */
    uint32_t site;
    enum cradle_trisc trisc;
};

struct slot_state {
    uint8_t contents;
    struct overwriter writer;
    struct overwriter overwriters[CONTENTS]; /* the last to take the place of each */
};

/* Starts as zeros. */
struct init_state {
    struct slot_state shared[SHARED_SLOTS];
    struct slot_state own[CRADLE_TRISCS][SLOTS - SHARED_SLOTS];
};

struct slot_state *inits_slot(struct init_state *state, enum cradle_trisc trisc, enum slot slot);
void inits_write(struct init_state *state, enum slot slot, enum slot_contents contents,
                 struct overwriter writer);

/*
 * `machine` has the conditions for the chip and DST's width, and the command names a function.
 * Returns whether that lacks something, and if so fills in `fault`.
 */
bool inits_follow(struct init_state *state, unsigned machine, enum cradle_trisc trisc,
                  const struct cradle_command *command, struct tensix_fault *fault);
