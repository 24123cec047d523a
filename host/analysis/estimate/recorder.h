/* Makes a recording of a launch's events. Create it, let the launch run, and finish it. */
#pragma once

#include "host/analysis/estimate/recording.h"
#include "host/launch/launch.h"

/* An action takes 48 bytes with its time, and an endless loop must not fill the memory. */
enum { MOST_ACTIONS = 40 * MILLION };

/* Adds its flags and its listener to the request. */
struct recorder *recorder_new(const struct launch_map *map, struct launch_request *request);

/* As far as the launch has come. */
const struct recording *recorder_recording(const struct recorder *recorder);

/* Frees the recorder. NULL if a kernel did not return, or there were too many actions. */
struct recording *recorder_finish(struct recorder *recorder, bool *too_long);
