/*
 * A circular buffer's counters, as kernels keep them by hand: the core's two registers, and the
 * count that a TRISC has of its own end in LocalCBInterface. On a card all are of 16 bits.
 */
#pragma once

#include "firmware/chip.h"

/* False if the address is not a counter's, or the access is not modelled. */
bool cb_counters_load(struct thread *thread, uint32_t address, uint32_t *value);
bool cb_counters_store(struct thread *thread, uint32_t address, uint32_t value);

/* At a call on one end of a buffer: takes up what was stored by hand, and checks that it adds up.
 */
void cb_counters_follow(struct thread *thread, uint32_t index, enum cb_end end);

/* A TRISC has pushed or popped. */
void cb_counters_show(struct thread *thread, uint32_t index, enum cb_end end);
