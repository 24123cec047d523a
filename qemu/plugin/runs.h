/*
 * Merges a loop's accesses: those of one instruction at evenly spaced addresses are one run, which
 * takes the place of its first in the log. An access joins a run only if that moves it past no
 * transfer and no flag, and past no other access to its bytes unless both are loads.
 */
#pragma once

#include "qemu/plugin/log.h"

/* An instruction that is watched, and the run that it last added to. */
struct site {
    uint32_t pc;
    uint8_t size;
    uint8_t data_register;
    uint32_t calls; /* call_chain's, for that run */
    uint64_t run;
    uint32_t address; /* of its last load or store */
    uint32_t word;    /* that its last store left */
    uint32_t step;    /* to there from the one before; or from its last copy to its source */
};

void runs_open(void);

/* All of L1. */
void runs_add_load(const struct watched_risc *risc, struct site *site, uint32_t address);
void runs_add_store(const struct watched_risc *risc, struct site *site, uint32_t address);
void runs_add_copy(const struct watched_risc *risc, struct site *site, uint32_t address,
                   uint32_t from);
void runs_add_atomic(const struct watched_risc *risc, struct site *site, uint32_t address);

/* One that is not merged. `detail` is as in struct access_event. */
void runs_add_single(const struct watched_risc *risc, const struct site *site,
                     enum access_form form, uint32_t address, uint32_t detail);

/* From L1 to a variable. The pieces of a structure become one copy, whatever their order. */
void runs_add_copy_out(const struct watched_risc *risc, const struct site *site, uint32_t address,
                       uint32_t from);
