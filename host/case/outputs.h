/* What becomes of the tensors after a run: comparison, and --out. */
#pragma once

#include "host/launch/dumps.h"
#include "host/model/tensor/paging.h"
#include "host/report/report.h"

struct sanitizer;

static inline bool output_is_checked(const struct tensor *tensor) {
    bool is_padded = padding_next(&tensor->paging, &(struct strip){0});
    return tensor->expect.kind != VALUES_NONE ||
           (is_padded && tensor->expect_padding.kind != VALUES_NONE);
}

/* Those that must come back from the guest: all, if they are to be saved. */
GPtrArray *outputs_wanted(const struct test_case *test_case, bool saving);

/* `sanitizer` may be NULL. A mismatch is a finding, not a failure of this function. */
bool output_check(const struct tensor *tensor, const struct tensor_view *view,
                  struct sanitizer *sanitizer, cradle_report *report, GError **error);

/* As .npy files and as snapshots, where the options ask for them. */
bool outputs_save(const struct dumps *dumps, const cradle_options *options, GError **error);
