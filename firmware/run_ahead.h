/*
 * Lets one core run ahead of the others in a long launch, so that an endless loop on every core
 * meets one RISC's budget long before the chip's.
 *
 * That budget may end the launch only if the RISC would have run as far under any schedule. This
 * holds while the core's RISCs neither touch L1 nor poll, since nothing else tells them what
 * another core has done; or if one of them can never return. Otherwise they may be waiting for a
 * core that they keep from running. The core then takes its turns again, and is not charged for the
 * time that it was ahead.
 */
#pragma once

#include "firmware/chip.h"

/* NULL if none is. The scheduler gives it every turn that it can use. */
extern struct core *core_ahead;

/* Charges the running RISC and the chip. Ends the launch if either is over its budget. */
void run_ahead_charge(struct thread *thread, uint64_t instructions);

/* False once it may be waiting for another core. */
bool run_ahead_may_go_on(void);

/* For the scheduler alone, so that the next turn is the one that was due. */
void run_ahead_stop(void);

void run_ahead_review_poll(void);

/* The running RISC has learnt something from a poll or a register. */
static inline void run_ahead_note_poll(void) {
    if (unlikely(core_ahead))
        run_ahead_review_poll();
}
