/*
 * Flags that a NOC read has fetched into L1. The read orders nothing by itself: a look at the copy
 * counts as a look at the signal, as that was when the read landed.
 */
#pragma once

#include "host/analysis/sanitize/signal_log.h"

struct fetched_flags *fetched_new(void);
void fetched_free(struct fetched_flags *fetched);

/* That read has just landed, with the signal among its bytes. */
void fetched_add(struct sanitizer *sanitizer, uint32_t read, struct signal *signal);

/* The agent takes the whole value of any copies in the range. */
void fetched_use(struct sanitizer *sanitizer, struct thread_state *thread, struct range range);

/* The agent polls there. Returns whether that is a copy. */
bool fetched_poll(struct sanitizer *sanitizer, struct thread_state *thread, struct range range,
                  const struct signal_test *test);

void fetched_collect(struct sanitizer *sanitizer,
                     void (*keep)(struct sanitizer *sanitizer, uint32_t access));
