/*
 * Baselines: compares each case's figures with a file's, or updates the file.
 *
 * A case is named by its path from the file's folder. So a shard, or any other part of a suite,
 * finds its own entries and leaves the rest alone. Call open, add_report for each case, then
 * finish.
 */
#pragma once

#include "host/analysis/baseline/series.h"

/* `tolerance` is a percentage as the user wrote it, or NULL. To be updated, no file need exist. */
struct baseline *baseline_open(const char *path, bool update, const char *tolerance,
                               GError **error);
void baseline_free(struct baseline *baseline);

typedef struct baseline Baseline;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

/* Then every run against it must be estimated, or an update would lose them. */
bool baseline_has_estimates(const struct baseline *baseline);

/*
 * Takes a report with stats and hashes. If its figures moved, it gets a finding; or, in an update,
 * they are kept. One that has failed already is neither compared nor kept. `variant` ends the
 * entry's name: "" or, under --set, such as "[M=32,N=64]".
 */
void baseline_add_report(struct baseline *baseline, cradle_report *report, const char *variant);

/*
 * The same for the launches of a test that passed. `file` holds the test, and its entry lasts as
 * long as that does; with NULL, for good. A test without launches has no entry.
 */
void baseline_add_series(struct baseline *baseline, const char *file, const char *test,
                         const struct baseline_series *series, cradle_report *report);

/* Writes the file, if it is to be updated. Returns lines for the user, or NULL on failure. */
char *baseline_finish(struct baseline *baseline, GError **error);
