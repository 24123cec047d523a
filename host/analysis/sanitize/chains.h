/*
 * Linked chains. From a linked request to the one that ends the chain, the core's interface to that
 * NOC takes no other. The firmware checks a RISC's own requests; this checks those of the RISC
 * beside it, each of which must be ordered before the chain or after it.
 */
#pragma once

#include "host/analysis/sanitize/state.h"

void chains_on_request(struct sanitizer *sanitizer, struct thread_state *thread,
                       const struct access *transfer, bool linked);
