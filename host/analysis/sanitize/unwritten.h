/*
 * Never-written bytes. Moving them is harmless; it is a finding when a core uses them, or when a
 * tensor's logical elements hold them when it is read.
 */
#pragma once

#include "host/analysis/sanitize/state.h"

/* Marks what the host writes for a launch: its arguments and semaphores. */
void unwritten_mark_host_writes(struct sanitizer *sanitizer);

/* False if the load only copies what it gets, or drops it. */
bool unwritten_load_matters(struct sanitizer *sanitizer, struct call_site *call_site,
                            uint32_t address);

/* For one load or a run of them: only the bytes that the code goes on to use count. */
void unwritten_check_values(struct sanitizer *sanitizer, struct call_site *call_site,
                            struct range range);

/* For a word that the engine loads, of which all counts. */
void unwritten_check_load(struct sanitizer *sanitizer, const struct call_site *call_site,
                          struct range range);

/* A structure may have holes, so a block is reported only if none of it was written. */
void unwritten_check_block(struct sanitizer *sanitizer, const struct call_site *call_site,
                           struct range range);
