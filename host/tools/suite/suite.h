/*
 * A suite: the cases under some paths, run side by side.
 *
 * suite_find(), suite_make_variants(), suite_keep_shard() if wanted, then suite_run(); after that
 * each case has its report, and the functions of results.h describe them.
 */
#pragma once

#include "host/base/list.h"
#include "host/base/options.h"
#include "host/case/overrides.h"
#include "host/report/report.h"

/* One case of the suite, or one variant of it, and its result. */
struct suite_case {
    char *path;
    char *name; /* unique: its path below the common folder, less the suffix; then `variant` */

    struct override_list overrides; /* one value for each name of --set that the case has */
    const char *variant;            /* "[M=32,N=64]", or "" with no overrides; interned */
    GPtrArray *set_flags;           /* the overrides, as the options hold them */

    /* Under several seeds: of the run that failed, else the first with a warning, else the last. */
    cradle_report *report;
    uint64_t seed;
    GString *prints; /* what the kernels printed, or the end of that */

    GError *coverage_error; /* why some of its lines may be missing */

    double seconds; /* over all seeds */
};

/* Takes `name`. */
struct suite_case *suite_case_new(const char *path, char *name);
void suite_case_free(struct suite_case *item);

struct suite_case_list LIST_OF(struct suite_case *);

/* Owns its cases. */
struct suite {
    struct suite_case_list cases;        /* paths in the order given, a folder's files by name */
    struct suite_case_list other_shards; /* not run here */
    GPtrArray *skipped; /* the paths of YAML and JSON files that are clearly no cases */
};

/* A file that is named outright is always taken as a case. To find no case is an error. */
struct suite *suite_find(const GPtrArray *paths, GError **error);
void suite_free(struct suite *suite);

typedef struct suite Suite;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suite, suite_free)

/*
 * Replaces each case by its variants, which follow one another. They vary the names of --set that
 * the case has, the last fastest. A name that no case has is an error.
 */
bool suite_make_variants(struct suite *suite, const GPtrArray *set_flags, GError **error);

/* `shard` is "I/N": keeps every Nth case, from the Ith on. That may leave none. */
bool suite_keep_shard(struct suite *suite, const char *shard, GError **error);

/* A shallow copy of the suite's options, with the case's own overrides and output paths. */
cradle_options suite_case_options(const struct suite_case *item, const cradle_options *of_suite);

struct suite_plan {
    /* The places of its outputs are folders, with an entry for each case. No JSON. */
    const cradle_options *options;
    uint64_t jobs;
    uint64_t seeds;            /* how many each case must pass, counted from the options' seed */
    struct coverage *coverage; /* gets the lines of every run; may be NULL */

    /* Called for each case in the suite's order, in the thread of suite_run(). */
    void (*on_done)(struct suite_case *item, void *context);
    void *context;
};

void suite_run(struct suite *suite, const struct suite_plan *plan);
