/*
 * Hand-over through circular buffers, counted in pages: a wait follows only the push that gave it
 * its last page, and a reserve only the pop that made its room.
 *
 * Each end of a buffer is also a variable, which a wait or a reserve reads and a pop or a push
 * writes. So two consumers, or two producers, race unless something orders them.
 */
#pragma once

#include "host/analysis/sanitize/state.h"

GHashTable *buffers_new(void);

void buffers_on_call(struct sanitizer *sanitizer, struct thread_state *thread,
                     const struct cb_event *event);
void buffers_on_counter(struct sanitizer *sanitizer, struct thread_state *thread,
                        const struct cb_counter_event *event);

/* The agent waits for ever; perhaps another took its pages. */
void buffers_on_stuck(struct sanitizer *sanitizer, struct thread_state *thread,
                      const struct fault_event *fault);

/* The buffer's end and index, from an address in NODE_CB_ENDS. */
enum cb_end buffers_end_at(uint32_t address);
unsigned buffers_index_at(uint32_t address);

void buffers_collect(struct sanitizer *sanitizer,
                     void (*keep)(struct sanitizer *sanitizer, uint32_t access));

/* A TRISC's queue has reached a push or a pop. */
void buffers_on_step(struct sanitizer *sanitizer, struct thread_state *queue,
                     const struct tensix_step *step);
