/* The likely fix of a race. */
#pragma once

#include "host/analysis/sanitize/races.h"

/*
 * For a transfer that was not waited for: sets the help and the cause. `handover` is what passed
 * the bytes on with the transfer in flight, or NULL.
 */
void race_help_suggest_wait(struct sanitizer *sanitizer, struct finding *finding,
                            const struct race *race, const struct handover *handover);

/* A cause that is named after what is to be done at a line. */
GQuark race_help_cause(const char *change, const struct call_site *call_site);

/* Shared by the races of two kernels between the same waits of each, which one more would fix. */
GQuark race_help_cause_of_unordered(const struct access *first, const struct access *second,
                                    const char *help);

/* For two accesses whose agents know nothing of each other's. */
const char *race_help_for_unordered(const struct sanitizer *sanitizer, const struct race *race);
