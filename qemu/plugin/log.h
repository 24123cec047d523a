/*
 * The running RISC's accesses and calls, from its last entry into the engine until the firmware
 * fetches them (abi/plugin.h).
 *
 * A loop's accesses are merged: those of one instruction at evenly spaced addresses are one run,
 * which takes the place of its first. An access joins a run only if that moves it past no transfer,
 * and past no other access to its bytes unless both are loads.
 */
#pragma once

#include "abi/events.h"
#include "qemu/plugin/plugin.h"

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

struct watched_risc {
    uint32_t number;
    const uint32_t *head; /* of its ring */
    const uint8_t *l1;
    uint32_t semaphores; /* their address in L1 */
    uint32_t call_chain; /* a hash of the calls that it is in */
};

/* The aligned word of L1 that holds the address. */
static inline uint32_t watched_word(const struct watched_risc *risc, uint32_t address) {
    return ((const uint32_t *)risc->l1)[address / sizeof(uint32_t)];
}

void log_open(uint32_t l1_bytes);

/* Of L1. `detail` is as in struct access_event. */
void log_access(const struct watched_risc *risc, struct site *site, enum access_form form,
                uint32_t address, uint32_t detail);

/* One that is not merged. */
void log_single(const struct watched_risc *risc, const struct site *site, enum access_form form,
                uint32_t address, uint32_t detail);

/* From L1 to a variable. The pieces of a structure become one copy, whatever their order. */
void log_copy_out(const struct watched_risc *risc, const struct site *site, uint32_t address,
                  uint32_t from);

void log_enter(const struct watched_risc *risc, uint32_t pc);
void log_leave(const struct watched_risc *risc, uint32_t pc);

/* At the doorbell. */
void log_hand_over(void);

/*
 * After a store to `address` that may have broken the firmware: sends the host all that is not yet
 * sent, and ends QEMU.
 */
_Noreturn void log_end_launch(uint32_t address);
