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

/* In dynamic mode: the other RISC has counted requests that it has yet to send. */
bool noc_counts_lag(const struct thread *thread, uint32_t noc, uint32_t awaited);

/* For an untagged wait on those CRADLE_AWAIT_* counters: a fault, if one is wrong. */
void noc_counts_check(struct thread *thread, uint32_t noc, uint32_t awaited);

/* The same fault, of a RISC that has waited in vain for the other's requests. */
void noc_counts_report_wait(const struct thread *thread);

void noc_counts_report_at_exit(const struct thread *thread, uint32_t noc);

/* False if the address is not a counter's. */
bool noc_counts_load(struct thread *thread, uint32_t address, uint32_t *value);
bool noc_counts_store(struct thread *thread, uint32_t address, uint32_t value);
