/* Adds up a replay's times: for each RISC and zone, and for each link and bank. */
#pragma once

#include "host/analysis/estimate/estimate.h"
#include "host/analysis/estimate/replay.h"

/* What the time from an action's start to its end counts as. */
enum time_kind time_kind_of(const struct recording *recording, const struct action *action);

/* The user's line of an action. One in the HAL's own code has line 0 of the kernel. */
struct origin action_origin(const struct agent *agent, uint32_t site);

/* It has no path, bound, suggestions or caveats yet. */
struct launch_estimate *summarize(const struct replay *replay);
