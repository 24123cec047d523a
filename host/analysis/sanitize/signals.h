/*
 * Signals: words that order agents. Declared semaphores are signals from the start, and any
 * other word becomes one when it is set, incremented, waited for or spun on. Until then, a word
 * that small transfers write, or that is stored to again and again, is a candidate, whose updates
 * are kept in case it becomes one.
 *
 * A signal lists its updates in the order in which they landed. A wait acquires those up to
 * the first that would have let it go on, and no later one that merely happened to be there.
 */
#pragma once

#include "host/analysis/sanitize/signal_log.h"
#include "host/analysis/sanitize/site_uses.h"
#include "host/analysis/sanitize/state.h"

struct signals *signals_new(const struct sanitizer *sanitizer);
void signals_free(struct signals *signals);

void signals_on_call(struct sanitizer *sanitizer, struct thread_state *thread,
                     const struct semaphore_event *event);
void signals_on_land(struct sanitizer *sanitizer, struct thread_state *thread,
                     const struct land_event *land);

/* The agent waits for ever; perhaps the value came and went. */
void signals_on_stuck(struct sanitizer *sanitizer, struct thread_state *thread,
                      const struct fault_event *fault);

/*
 * Any transfer may turn out to be a flag. To be called before it joins its bytes' history. `first`
 * is its multicast's first access, or itself.
 */
void signals_issue(struct sanitizer *sanitizer, struct thread_state *thread, uint32_t first,
                   uint32_t number, uint32_t serial);

/* Whether the transfer is a NOC read that looks at its source as a local poll would. */
bool signals_poll_remotely(struct sanitizer *sanitizer, struct call_site *call_site,
                           const struct access *transfer);

/* A load of a spin loop, which would have gone the same way for any value that passes the test. */
void signals_spin(struct sanitizer *sanitizer, struct thread_state *thread, uint32_t address,
                  const struct signal_test *test);

/* Takes any other load as a poll, if it is one, and says whether it was. */
bool signals_poll(struct sanitizer *sanitizer, struct thread_state *thread, uint32_t address,
                  enum read_use use);

/* Makes a signal of the word at that address, if it is none yet. */
void signals_add_word(struct sanitizer *sanitizer, struct range range);

bool signals_within(const struct sanitizer *sanitizer, struct range range);

/* A store over one or more signals. `word` is what it leaves in its first, or NULL if unknown. */
void signals_store(struct sanitizer *sanitizer, struct thread_state *thread, struct range range,
                   uint32_t access, const uint32_t *word);

/* A store to one word that is no signal. To be called before it joins its bytes' history. */
void signals_store_candidate(struct sanitizer *sanitizer, struct thread_state *thread,
                             struct range range, uint32_t access, uint32_t word);

void signals_collect(struct sanitizer *sanitizer,
                     void (*keep)(struct sanitizer *sanitizer, uint32_t access));

/* Whether the word has so far had just one value written, so that the access may meet a write. */
bool signals_hide_order(const struct sanitizer *sanitizer, struct range range,
                        const struct access *access, enum effect effect);
