/*
 * The sanitizer: finds races, never-written bytes and stray accesses in the log of a run.
 *
 * One sanitizer serves a whole case, since what a launch wrote stays written in the next.
 */
#pragma once

#include "host/analysis/faults/faults.h"
#include "host/launch/listener.h"

struct sanitizer *sanitizer_new(const struct test_case *test_case, bool strict,
                                cradle_report *report);
void sanitizer_free(struct sanitizer *sanitizer);

/* Around each launch. Every launch map must last as long as the sanitizer, for places in its code.
 */
struct listener sanitizer_begin(struct sanitizer *sanitizer, const struct launch_map *map);
void sanitizer_end(struct sanitizer *sanitizer);

/* Knows the callers of each RISC's last transfers. */
struct issue_finder sanitizer_issue_finder(struct sanitizer *sanitizer);

/* Adds to a mismatch the place that last wrote that byte, if any did. */
void sanitizer_blame(struct sanitizer *sanitizer, struct page_location byte,
                     struct finding *finding);

/* How many accesses and histories it holds: the measure of its memory. */
size_t sanitizer_item_count(const struct sanitizer *sanitizer);
