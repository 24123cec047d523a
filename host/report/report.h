/*
 * The report of one case: its findings and figures, or the error that kept it from running.
 *
 * Add findings, errors and sections in any order. Call report_apply_patterns() last, before the
 * status, the text or the JSON is asked for.
 */
#pragma once

#include <jansson.h>

#include "host/model/program/finding_pattern.h"
#include "host/report/finding.h"

/* One that the case expects, and that did not occur. */
struct missing_finding {
    enum finding_kind kind;
    struct origin origin;
    char *message;
};

struct missing_finding_list LIST_OF(struct missing_finding);

/* A kernel that --kernel-path supplied, and the case's own. Both paths are interned. */
struct replacement {
    const char *path;
    const char *replaced_path;
};

struct replacement_list LIST_OF(struct replacement);

struct text_buffer;

/* How an analysis shows its own part of a report. */
struct section_class {
    void (*write_text)(struct text_buffer *out, const void *data); /* ahead of the findings */
    void (*add_json)(json_t *report, const void *data);
    void (*free)(void *data);
};

struct report_section {
    const struct section_class *class;
    void *data;
};

struct report_section_list LIST_OF(struct report_section);

struct cradle_report {
    char *case_path;
    GError *error;
    char *compiler_output; /* warnings of a build that succeeded, or NULL */
    GPtrArray *sources;    /* the paths of the user's kernels and headers that were built */
    struct replacement_list replacements;
    bool warnings_fail;
    bool is_of_read;              /* of a tensor: nothing ran, so there is no verdict to show */
    struct finding_list findings; /* owned; only the functions below may add or remove any */
    GHashTable *joinable;         /* those of them that a repeat would join */
    struct report_section_list sections;
    char *saved_path;    /* of the case that repeats a launch, if one was saved */
    GPtrArray *checked;  /* owns the names of the tensors that were compared and found right */
    unsigned risc_count; /* over all programs */
    struct missing_finding_list missing;
    unsigned waived_count;
};

cradle_report *report_new(const char *case_path);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cradle_report, cradle_report_free)

/*
 * Takes the finding. The same kind at the same lines joins the one that is there, but each mismatch
 * stands alone. Returns the one that the report holds.
 */
struct finding *report_add(cradle_report *report, struct finding *finding);

/* Takes the finding, and joins it with none. */
void report_insert(cradle_report *report, unsigned index, struct finding *finding);

/* The caller owns the finding. */
struct finding *report_remove(cradle_report *report, unsigned index);

/* The same for all. */
struct finding_list report_take_findings(cradle_report *report);

/* Makes one finding of those that have the same cause, and are expected or not alike. */
void report_group_by_cause(cradle_report *report);

/* Takes the error. Only the first is kept. */
void report_fail(cradle_report *report, GError *error);

/* Takes the data. NULL removes the section. */
void report_set_section(cradle_report *report, const struct section_class *class, void *data);

/* Its data, or NULL. */
void *report_section(const cradle_report *report, const struct section_class *class);

/* For the kinds that `is_chosen` accepts, takes the other's findings in place of its own. It takes
 * all that the other lacks of those that are expected, too. */
void report_replace_kinds(cradle_report *report, cradle_report *other,
                          bool (*is_chosen)(enum finding_kind kind));

void report_take_sections(cradle_report *report, cradle_report *other);

/* Moves the findings and the error. */
void report_merge(cradle_report *report, cradle_report *other);

/* Notes the files that went into the images, and what the compiler said of them. */
void report_add_build(cradle_report *report, const struct launch_map *map);

/* Those that the case does not expect. */
unsigned report_warning_count(const cradle_report *report);

/* The JSON of a report that has nothing but this error. */
char *report_json_of_error(const char *case_path, const GError *error);

/* Whether one of `patterns`, a case's waivers or expected findings, matches the finding. */
bool finding_is_among(const struct finding *finding, struct pattern_list patterns);

/* The last step: applies waivers and expected findings, and puts errors first. */
void report_apply_patterns(cradle_report *report, struct pattern_list expected,
                           struct pattern_list waivers);

/* One finding, as the report's text has it. `number` is 0 if it has none yet. */
char *report_finding_text(const cradle_report *report, const struct finding *finding,
                          unsigned number);

/* Whether the finding makes its case fail. */
static inline bool finding_fails(const struct finding *finding) {
    return !finding->warning && !finding->expected;
}
