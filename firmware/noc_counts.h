/*
 * The counts behind the barriers.
 *
 * On a card a barrier waits until a register of the NOC equals a count that the RISC keeps. The API
 * adds to that count with each request, unless it is told not to; a kernel may also do so by hand.
 * The engine knows what each register will come to, and how far the RISC's count is from that.
 */
#pragma once

#include "firmware/chip.h"

static inline uint32_t packets_of(uint32_t op, uint32_t size) {
    return op_carries_value(op) ? 1 : (size - 1) / launch->packet_bytes + 1;
}

/* Books `count` requests like that one, each of which goes to `receivers` tiles. */
void noc_counts_add(struct thread *thread, const struct cradle_request *request, uint32_t count,
                    uint32_t receivers);

/* The RISC copies the registers into its counts. */
void noc_counts_take(struct thread *thread, uint32_t noc);

/* False if the address is not a counter's. */
bool noc_counts_load(struct thread *thread, uint32_t address, uint32_t *value);
bool noc_counts_store(struct thread *thread, uint32_t address, uint32_t value);
