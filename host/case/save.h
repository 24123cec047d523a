/* Writes a program and its device's tensors as a case that repeats the launch. */
#pragma once

#include "host/device/device.h"

/*
 * The folder gets case.json, a snapshot of each tensor that is written, and sources that were given
 * as text. An earlier saved launch there is replaced, but no other case. `expected` is of one
 * tensor, or NULL. Returns the case's path.
 */
char *case_save(struct device *device, const struct program *program, struct pattern_list waivers,
                const struct expectation *expected, const char *folder, GError **error);
