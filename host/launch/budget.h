/* How many instructions a launch may take before it counts as endless. */
#pragma once

#include "host/launch/launch.h"

void budget_set(struct launch_request *request, const struct launch_map *map,
                const cradle_options *options);
