/* A run with the instruments that the options ask for: --stats and --trace. */
#pragma once

#include "host/case/run.h"

/* As run_build(). `extra` is one more observer, or NULL. */
void run_measured(const struct build *build, const cradle_options *options,
                  const struct observer *extra, cradle_report *report);

/* Likewise, but with a report of its own, and without the kernels' prints, --out or --emit. */
cradle_report *run_quietly(const struct build *build, const cradle_options *options,
                           const struct observer *extra);
