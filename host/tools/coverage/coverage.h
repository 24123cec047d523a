/*
 * `cradle test --coverage`: how often each line of the user's kernels and headers ran.
 *
 * An optimiser merges lines, and moves code to where it runs whether or not its line would. So the
 * counts come from a second run, of images that are built with no optimisation.
 */
#pragma once

#include "host/base/options.h"

struct coverage *coverage_new(void);
void coverage_free(struct coverage *coverage);

typedef struct coverage Coverage;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Coverage, coverage_free)

/* A file whose statements count even where they have no code. Any thread may call it. */
void coverage_add_source(struct coverage *coverage, const char *file);

/* With a count of 0, it only says that the line has code. Any thread may call it. */
void coverage_add_line(struct coverage *coverage, const char *file, unsigned line, uint64_t count);

/*
 * Repeats the run that gave that report, and adds its lines. Fails if they cannot be had, or if
 * this run went otherwise, so that some may be missing. Any thread may call it.
 */
bool coverage_add_run(struct coverage *coverage, const cradle_report *real,
                      const cradle_options *options, GError **error);

/* After the last run: adds, as missed, the statements that no image had code for. */
void coverage_finish(struct coverage *coverage);

/* A tracefile for lcov and genhtml. */
char *coverage_lcov(const struct coverage *coverage);

/* For a terminal: the total, and each file's lines that never ran. */
char *coverage_summary(const struct coverage *coverage);
