/*
 * The sanitizer: finds races, never-written bytes and stray accesses in the log of a run.
 *
 * One sanitizer serves a device, since what a launch wrote stays written in the next.
 */
#pragma once

#include "host/analysis/faults/faults.h"
#include "host/model/tensor/contents.h"
#include "host/model/tensor/written.h"

struct sanitizer *sanitizer_new(const struct guest *guest);
void sanitizer_free(struct sanitizer *sanitizer);

/* For the next launch. `strict` also warns of order that the hardware does not guarantee. */
struct observer sanitizer_observer(struct sanitizer *sanitizer, bool strict, cradle_report *report);

/* Knows the callers of each RISC's last transfers. */
struct issue_finder sanitizer_issue_finder(struct sanitizer *sanitizer);

/* Between launches. Each of the first two replaces the history of those bytes. */
void sanitizer_set_written(struct sanitizer *sanitizer, const struct tensor *tensor,
                           const struct written *written);
void sanitizer_assume_written(struct sanitizer *sanitizer, unsigned core, uint32_t end);
void sanitizer_assume_unwritten(struct sanitizer *sanitizer, unsigned core, uint32_t end);
struct written sanitizer_get_written(const struct sanitizer *sanitizer,
                                     const struct tensor *tensor);

/* After a launch: reports the logical elements that launches filled with never-written bytes. */
void sanitizer_check_tensor(struct sanitizer *sanitizer, const struct tensor *tensor,
                            cradle_report *report);

/* Adds to a mismatch where its first wrong byte came from, and what went into it. Returns the map
 * of the launch that wrote it, or NULL. */
const struct launch_map *sanitizer_blame(struct sanitizer *sanitizer,
                                         const struct tensor_difference *difference,
                                         struct finding *finding);

/* How many accesses and histories it holds: the measure of its memory. */
size_t sanitizer_item_count(const struct sanitizer *sanitizer);
