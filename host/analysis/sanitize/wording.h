/* What the sanitizer's findings share: names for accesses, and the search for hand-overs. */
#pragma once

#include "host/analysis/sanitize/state.h"

/* "NOC read", "store", "push". */
const char *action_noun(enum action action);

/* "the NOC read is issued here", "the store is here". */
void access_add_place(struct finding *finding, const struct access *access);

/* The agent's first push or pop after that time of a buffer that holds the address, or NULL. */
const struct handover *handover_of_buffer(const struct thread_state *thread, struct range range,
                                          enum action action, uint32_t after);

/* The agent's first hand-over of any kind after that time, or NULL. */
const struct handover *handover_after(const struct thread_state *thread, uint32_t after);
