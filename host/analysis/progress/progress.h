/* Passes a launch's heartbeats to the handlers of the options: how far it is, and where. */
#pragma once

#include "host/base/options.h"
#include "host/launch/observer.h"

/* The first field is the caller's to set. */
struct progress_analysis {
    const cradle_options *options;
    const struct launch_map *map;
};

struct observer progress_observer(struct progress_analysis *analysis);
