/*
 * Tells what an interrupted RISC is doing, by interpreting its next instructions on a copy of its
 * registers. Any thread may ask this of any other.
 */
#pragma once

#include "abi/events.h"
#include "firmware/chip.h"

enum loop {
    LOOP_WORKS, /* or so it must be assumed */
    LOOP_POLLS, /* it looks at the same word of L1 again and again, and writes none */
    LOOP_STUCK, /* it comes round to the same state: only somebody else's write can end it */
};

enum loop loop_classify(const struct thread *thread);

/*
 * Whether it is stuck on loads from L1 that would all hit in Blackhole's data cache, so that no
 * write could end it. If so, `address` is that of one.
 */
bool loop_polls_cache(const struct thread *thread, uint32_t *address);

/* Whether it or a caller is in a loop from which no path leads to a return. False if in doubt. */
bool loop_has_no_exit(const struct thread *thread);

/* What the RISC's next loads would get, as far as struct poll_event wants. Returns how many. */
uint32_t loop_look_ahead(const struct thread *thread, uint32_t loads[POLL_LOADS]);
