/*
 * One core's vector unit, at the level of upstream's functions (abi/sfpu.h). It depends on nothing
 * but the C library and GLib.
 *
 * A command here is a CRADLE_COMMAND_SFPU_INIT or a CRADLE_COMMAND_SFPU, with any bits, from the
 * maths or the pack thread. Give each to sfpu_check() and then to sfpu_run(). The two threads share
 * the unit's registers, so check a command when its queue gets to it, not when it is posted.
 */
#pragma once

#include "abi/tile.h"

enum { SFPU_FAULTS_PER_COMMAND = 1 };

struct sfpu *sfpu_new(const struct tensix_setup *setup);
void sfpu_free(struct sfpu *sfpu);

/* Custom code shares it. */
struct init_state *sfpu_inits(struct sfpu *sfpu);

/* Follows what the command loads and overwrites. Returns how many rules it breaks. */
unsigned sfpu_check(struct sfpu *sfpu, enum cradle_trisc trisc,
                    const struct cradle_command *command,
                    struct tensix_fault faults[SFPU_FAULTS_PER_COMMAND]);

/* Tiles count from the start of the section. All is 0 for an init. */
struct sfpu_tiles {
    uint32_t highest; /* index, which may be any number: the sets leave out those past DST_TILES */
    uint16_t reads;   /* a bit for each tile whose values matter to the result */
    uint16_t writes;
};

struct sfpu_tiles sfpu_tiles(const struct cradle_command *command);

/* How many vectors a command with that `op` works on, in all its faces. */
uint8_t sfpu_vectors(uint32_t op);

/*
 * Carries the command out on a section of `count` tiles; it does nothing if it would leave them.
 * An init needs no section, but must be run too: some hold a function's parameters.
 *
 * An integer is the whole word: a 32-bit one as L1 held it, a narrower one extended with zeros.
 */
void sfpu_run(struct sfpu *sfpu, const struct cradle_command *command, struct tensix_tile *section,
              unsigned count);
