/* Says where a launch is of a kind that the model gets wrong, or that nothing has tested it on. */
#pragma once

#include "host/analysis/estimate/critical_path.h"

void caveats_find(const struct replay *replay, const struct critical_path *path,
                  struct launch_estimate *launch);
