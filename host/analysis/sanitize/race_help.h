/* The likely fix of a race. */
#pragma once

#include "host/analysis/sanitize/races.h"

/* For a transfer that was not waited for. The finding's last place is where the wait is missing. */
void race_help_suggest_wait(struct finding *finding, const struct access *transfer,
                            enum effect effect);

/* For two accesses whose agents know nothing of each other's. */
const char *race_help_for_unordered(const struct sanitizer *sanitizer, const struct race *race);
