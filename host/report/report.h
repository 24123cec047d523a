/* The report of one case: its findings and figures, or the error that kept it from running. */
#pragma once

#include "host/report/finding.h"

/* One that the case expects, and that did not occur. */
struct missing_finding {
    enum finding_kind kind;
    struct origin origin;
    char *message;
};

/* A kernel that --kernel-path supplied, and the case's own. Both paths are interned. */
struct replacement {
    const char *path;
    const char *replaced_path;
};

struct cradle_report {
    char *case_path;
    GError *error;
    char *compiler_output; /* warnings of a build that succeeded, or NULL */
    GPtrArray *sources;    /* the paths of the user's kernels and headers that were built */
    GArray *replacements;  /* struct replacement */
    bool warnings_fail;
    GPtrArray *findings;
    struct stats *stats; /* under --stats, or NULL */
    GPtrArray *checked;  /* owns the names of the tensors that were compared and found right */
    unsigned risc_count; /* over all programs */
    GPtrArray *missing;  /* struct missing_finding */
    unsigned waived_count;
};

cradle_report *report_new(const char *case_path);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cradle_report, cradle_report_free)

/*
 * Takes the finding. The same kind at the same lines joins the one that is there, but each mismatch
 * stands alone. Returns the one that the report holds.
 */
struct finding *report_add(cradle_report *report, struct finding *finding);

/* Takes the error. Only the first is kept. */
void report_fail(cradle_report *report, GError *error);

/* Notes the files that went into a kernel's image. */
void report_add_sources(cradle_report *report, const struct kernel *kernel,
                        const struct image *image);

/* Those that the case does not expect. */
unsigned report_warning_count(const cradle_report *report);

/* The JSON of a report that has nothing but this error. */
char *report_json_of_error(const char *case_path, const GError *error);

/* Whether one of `patterns`, a case's waivers or expected findings, matches the finding. */
bool finding_is_among(const struct finding *finding, GPtrArray *patterns);

/* The last step: applies the case's waivers and expected findings, and puts errors first. */
void report_settle(cradle_report *report, const struct test_case *test_case);

/* One finding, as the report's text has it. `number` is 0 if it has none yet. */
char *report_finding_text(const cradle_report *report, const struct finding *finding,
                          unsigned number);

/* Whether the finding makes its case fail. */
static inline bool finding_fails(const struct finding *finding) {
    return !finding->warning && !finding->expected;
}
