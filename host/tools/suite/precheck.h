/* What must hold of a suite as a whole, all shards together, before any case runs. */
#pragma once

#include "host/case/guard.h"
#include "host/tools/suite/suite.h"

/*
 * No case's outputs may replace any case's inputs, which are added to `guard`. Each --kernel-path
 * must supply some case. A case that cannot be read or built is left to fail when it runs.
 */
bool suite_precheck(const struct suite *suite, const cradle_options *options, struct guard *guard,
                    GError **error);
