/* Names what bounds a launch. docs/estimating.md has the rules. */
#pragma once

#include "host/analysis/estimate/suggestions.h"

struct bound bound_find(const struct replay *replay, const struct critical_path *path,
                        const struct launch_estimate *launch, struct deeper_buffers deeper);
