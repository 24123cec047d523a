/*
 * Whether an access is over, as far as an agent knows.
 *
 * A transfer's end is never the moment at which this run landed it. It is a wait that covers it,
 * or the sight of a flag that followed it on its path. Either is a milestone of a stream: "at this
 * time of the witness, all that the sender had issued by that time was over". So a wait costs the
 * same however many transfers it covers, and whoever hears of the witness's time knows as much.
 */
#pragma once

#include "host/analysis/sanitize/state.h"

enum order {
    ORDER_NONE,
    ORDER_CUSTOMARY, /* production kernels rely on it, but the hardware does not promise it */
    ORDER_CERTAIN,
};

GHashTable *order_streams_new(void);

void order_hear_wait(struct sanitizer *sanitizer, struct actor *actor,
                     const struct noc_wait_event *wait);

/* The actor has seen a word that this write or increment changed. */
void order_witness(struct sanitizer *sanitizer, struct actor *actor, struct access *flag);

/* How one side of an earlier access stands to one that its agent is making now. */
enum order order_between(struct sanitizer *sanitizer, struct access *earlier,
                         enum side earlier_side, const struct access *later, enum side later_side);

/* For a collection: keeps the milestones that a live transfer needs, then drops the others. */
void order_keep(struct sanitizer *sanitizer, const struct access *transfer);
void order_sweep(struct sanitizer *sanitizer);
