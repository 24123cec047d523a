/* Reports a race: both accesses, the hand-over that came too early, and the likely fix. */
#pragma once

#include "host/analysis/sanitize/order.h"

/* `later` is the access that is being made. `range` starts at a byte that both touch. */
struct race {
    const struct access *earlier;
    enum effect earlier_effect;
    const struct access *later;
    enum effect later_effect;
    struct range range;
    enum order order; /* ORDER_IN_PRACTICE gives a warning */
};

void races_report(struct sanitizer *sanitizer, const struct race *race);

/* Nothing keeps `change` from landing before a wait for equality has seen its value. */
void races_report_missed_value(struct sanitizer *sanitizer, const struct access *wait,
                               const struct access *change, struct range word, uint32_t wanted);

/* A wait on a counter that other increments can end than those that ended it in this run. */
struct early_wait {
    const struct call_site *call_site;
    struct range word;
    uint32_t needed;
    const struct access *increment; /* one of those others */
};

/* Only that wait orders the two accesses. */
void races_report_shared_counter(struct sanitizer *sanitizer, const struct race *race,
                                 const struct early_wait *wait);
