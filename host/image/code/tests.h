/* What the test of a loaded flag decides. */
#pragma once

#include "host/image/code/code.h"

/*
 * Whether the code goes on to do the same, whichever way it decides: as after `if (!flag) wait a
 * moment`. Then to have seen the flag proves nothing.
 */
bool test_guards_nothing(struct code_point load);

/* Whether that poll has a limit on its attempts, after which it goes on as if it had succeeded. */
bool test_may_be_skipped(struct code_point load);

/* Whether the poll would have led to just the same, had the word held that value instead. */
bool test_accepts(struct code_point load, const struct poll_event *poll, uint32_t word);
