/*
 * Races that do no harm unless something else happens later in the launch.
 *
 * A multicast reaches every core of a rectangle, and cores that have no use for it take no part in
 * the handshake. So there, multicasts overwrite each other in any order. Such a race is reported
 * once the buffer is used, or the semaphore is given a second value.
 */
#pragma once

#include "host/analysis/sanitize/races.h"

/* The buffer or semaphore on which the race's harm depends, or NULL if it is an error already. */
const struct region *deferred_region(const struct sanitizer *sanitizer, const struct race *race);

/* Whether a race of the same two call sites is deferred for that region. */
bool deferred_has(const struct sanitizer *sanitizer, const struct race *race,
                  const struct region *region);

/* Takes the finding. */
void deferred_add(struct sanitizer *sanitizer, const struct race *race, const struct region *region,
                  struct finding *finding);

/* Reports the races that were deferred for the regions of that kind that the range touches. */
void deferred_report(struct sanitizer *sanitizer, enum region_kind kind, struct range range);

static inline void deferred_on_use(struct sanitizer *sanitizer, struct range range) {
    if (G_UNLIKELY(sanitizer->deferred[range.node].count))
        deferred_report(sanitizer, REGION_CB, range);
}

/* Drops those that are left when the launch is over. */
void deferred_clear(struct sanitizer *sanitizer);
