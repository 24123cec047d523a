/*
 * Runs a case on a device: writes its tensors, launches its programs and checks the outputs.
 *
 * Call case_build() once, and then case_execute() any number of times.
 */
#pragma once

#include "host/case/case.h"
#include "host/device/build.h"
#include "host/device/device.h"

/* `debug` builds the images to be stepped. The case must outlive the build. */
struct build *case_build(const struct test_case *test_case, const cradle_options *options,
                         bool debug, GError **error);

/*
 * On a device of its own. `extra` is one more observer, or NULL. What happens goes in the report.
 */
void case_execute(const struct test_case *test_case, const struct build *build,
                  const cradle_options *options, const struct observer *extra,
                  cradle_report *report);

/* Likewise, but with a report of its own, and without the kernels' prints, --out or --emit. */
cradle_report *case_execute_quietly(const struct test_case *test_case, const struct build *build,
                                    const cradle_options *options, const struct observer *extra);
