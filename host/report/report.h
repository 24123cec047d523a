/* The report of one case: its findings and figures, or the error that kept it from running. */
#pragma once

#include "host/report/finding.h"

struct cradle_report {
    char *case_path;
    GError *error;
    char *compiler_output; /* warnings of a build that succeeded, or NULL */
    GPtrArray *findings;
    struct stats *stats; /* under --stats, or NULL */
    GPtrArray *checked;  /* the names of the tensors that were compared and found right */
    unsigned risc_count; /* over all programs */
};

cradle_report *report_new(const char *case_path);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cradle_report, cradle_report_free)

/* Takes the finding. The same kind at the same lines joins the one that is there. */
void report_add(cradle_report *report, struct finding *finding);

/* Takes the error. Only the first is kept. */
void report_fail(cradle_report *report, GError *error);

/* The last step: applies the case's waivers and expected findings. */
void report_settle(cradle_report *report, const struct test_case *test_case);
