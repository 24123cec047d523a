/* Real runs that show whether a part of the set-up works. Each fails with what went wrong. */
#pragma once

#include "host/base/error.h"
#include "host/base/options.h"

/* Under share/cradle. */
#define EXAMPLE_CASE "example/copy.yaml"
#define RACE_CASE "trial/race.yaml"
#define COMPUTE_CASE "trial/product.yaml"

/* Builds and runs the example, without the checks. */
bool trial_run(const cradle_options *options, GError **error);

/* The plugin must find a planted race, and count as many instructions as the harts do. */
bool trial_plugin(const cradle_options *options, GError **error);

/* Three threads and the plugin's Tensix model must multiply two tiles. */
bool trial_compute(const cradle_options *options, GError **error);
