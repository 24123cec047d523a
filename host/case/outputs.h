/* After a case's launches: compares its tensors with what it expects, and saves them for --out. */
#pragma once

#include "host/case/case.h"
#include "host/device/device.h"

struct compared {
    struct finding *mismatch;        /* in the report, or NULL */
    const struct launch_map *writer; /* of the first wrong element, or NULL */
};

/* One tensor. */
bool outputs_compare(struct device *device, const struct expectation *expected,
                     cradle_report *report, struct compared *compared, GError **error);

/* A mismatch is a finding, not a failure of this function. */
bool outputs_check(struct device *device, const struct test_case *test_case,
                   const cradle_options *options, cradle_report *report, GError **error);

/* As .npy files, unless `folder` is NULL. */
bool outputs_save(struct device *device, const struct test_case *test_case, const char *folder,
                  GError **error);

char *outputs_path(const char *folder, const struct tensor *tensor);
