/*
 * The files that a compilation depends on: those that it read, and those whose appearance would
 * change what it reads. A list of them is their paths, each ended by a NUL.
 */
#pragma once

#include "host/image/file_memo.h"

/*
 * `rule` is what the compiler's -MD wrote, `operands` are the sources that it got in memory, and
 * `folders` are its -I paths. Headers under `libraries` are assumed to name their includes
 * literally. NULL if a file that it read is gone, or if it may depend on something that cannot be
 * listed.
 */
GBytes *inputs_list(GBytes *rule, struct bytes_list operands, const GPtrArray *folders,
                    const GPtrArray *libraries);

/* The files that it read, other than those under `libraries`. The paths are interned. */
GPtrArray *inputs_of_user(GBytes *rule, const GPtrArray *libraries);

/* Covers `key`, and each input's path and content or absence. `memo` may be NULL. */
struct digest inputs_digest(GBytes *inputs, struct digest key, struct file_memo *memo);

/* A moment later than every change so far, and no later than any to come. */
int64_t inputs_timestamp(void);
bool inputs_changed_since(GBytes *inputs, int64_t moment);
