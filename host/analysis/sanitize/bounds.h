/* Whether a core's own access is aligned, and in bounds. */
#pragma once

#include "host/analysis/sanitize/state.h"

void bounds_report_misaligned(struct sanitizer *sanitizer, const struct call_site *call_site,
                              struct range range, enum effect effect);

/* For memory that is the card's firmware's, or Cradle's own. */
void bounds_report_stray(struct sanitizer *sanitizer, const struct call_site *call_site,
                         struct range range, enum effect effect);

/* Whether the range lies within one buffer. */
bool bounds_are_known_good(const struct sanitizer *sanitizer, struct call_site *call_site,
                           struct range range);

/* Reports what is wrong with the range, if anything, and returns whether it lies in L1. */
bool bounds_check(struct sanitizer *sanitizer, struct call_site *call_site, struct range range,
                  enum effect effect);
