/*
 * A core's Tensix coprocessor, which the plugin models (abi/tensix.h).
 *
 * The queues run as late as they may: when a TRISC of the core gives up its turn. Only their
 * pushes, pops, faults and prints concern the firmware.
 */
#pragma once

#include "firmware/chip.h"

/* Does nothing unless it is a TRISC. */
void tensix_init(struct thread *thread);

/* Checks and queues what a TRISC has posted. */
void tensix_post(struct thread *thread, const struct cradle_command *first,
                 const struct cradle_command *end);

/* Runs the queues of that TRISC's core as far as they can go. */
void tensix_run(struct thread *thread);

/* At a call into the engine: the TRISC waits if it is too far ahead of its queue. */
void tensix_hold_back(struct thread *thread);

void tensix_sync(struct thread *thread);

/* The kernel has returned. As on the card, the TRISC ends only when its queue is empty. */
void tensix_finish(struct thread *thread);

static inline const struct queue_state *tensix_queue(const struct thread *thread) {
    return &thread->tensix->queues[risc_trisc(thread->risc->kind)];
}
