/*
 * Whether an access is over, as far as an agent knows.
 *
 * A transfer does not end when this run happened to land it. It ends at a wait that covers it, or
 * when an agent sees a flag that followed it on its path. Either is recorded as a completion: "at
 * this time of this agent, all that the sender had issued by that time was over". So a wait costs
 * the same however many transfers it covers, and holds for every agent that is ordered after it.
 */
#pragma once

#include "host/analysis/sanitize/state.h"

enum order {
    ORDER_NONE,
    ORDER_IN_PRACTICE, /* production kernels rely on it, but the hardware does not guarantee it */
    ORDER_GUARANTEED,
};

GHashTable *order_streams_new(void);

void order_on_wait(struct sanitizer *sanitizer, struct thread_state *thread,
                   const struct noc_wait_event *wait);

/* The agent has seen a word that this write or increment changed. */
void order_on_flag_seen(struct sanitizer *sanitizer, struct thread_state *thread,
                        struct access *flag);

/* Whether that effect of an earlier access is ordered before an access that is being made now. */
enum order order_between(struct sanitizer *sanitizer, struct access *earlier,
                         enum effect earlier_effect, const struct access *later,
                         enum effect later_effect);

/* For a collection: keeps the completions that a live transfer needs, then drops the others. */
void order_keep(struct sanitizer *sanitizer, const struct access *transfer);
void order_sweep(struct sanitizer *sanitizer);
