/*
 * Counters: the increments of a signal between two other changes of it.
 *
 * Several senders' increments may land in any order, so a wait for some of them may not rely on
 * those that came first in this run. Whether others could have come first is not known at the
 * wait: their sender may not have started yet. So the wait acquires what landed, and the clocks
 * note which counter that rests on. An access that needs it is a race as soon as the increments
 * that do not follow the earlier access add up to what the wait asked for.
 */
#pragma once

#include "host/analysis/sanitize/races.h"

struct counters *counters_new(void);
void counters_free(struct counters *counters);

/* Returns its number, which is never 0. */
uint32_t counter_open(struct sanitizer *sanitizer, struct range word, uint32_t value);
void counter_close(struct sanitizer *sanitizer, uint32_t number);

void counter_add(struct sanitizer *sanitizer, uint32_t number, uint32_t increment);

/*
 * The agent has seen the counter at `needed` or more, and would not have gone on at less.
 * `call_site` is NULL for a poll whose test is not known, which is taken to have needed all.
 */
void counter_note_wait(struct sanitizer *sanitizer, uint32_t number, struct thread_state *thread,
                       const struct call_site *call_site, uint32_t needed);

/* The two accesses are ordered only by what a wait on that counter has acquired. */
void counter_check(struct sanitizer *sanitizer, uint32_t number, const struct race *race);

void counters_collect(struct sanitizer *sanitizer,
                      void (*keep)(struct sanitizer *sanitizer, uint32_t access));
