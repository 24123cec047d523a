/* What a baseline records of one case, and how two such records differ. */
#pragma once

#include "host/analysis/stats/stats.h"
#include "host/base/list.h"

/* Both names are single words: "reader.cpp:ncrisc" and "opcode.addi", or a tensor and "hash". */
struct baseline_figure {
    char *subject;
    char *metric;
    uint64_t value;
};

struct baseline_figure_list LIST_OF(struct baseline_figure);

enum { BASELINE_MOST_FIGURES = 1 << 15 }; /* of one entry */

/* In an entry's name, this follows a file that is no case, and comes before a test's name. */
#define BASELINE_TEST_MARK "::"

struct baseline_entry {
    char *name;     /* the case's path, from the baseline's folder */
    char *compiler; /* NULL until it is known */
    unsigned line;  /* in the baseline's file, or 0 */
    struct baseline_figure_list figures;
};

struct baseline_entry *baseline_entry_new(const char *name);
void baseline_entry_free(struct baseline_entry *entry);

typedef struct baseline_entry BaselineEntry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BaselineEntry, baseline_entry_free)

struct baseline_entry_list LIST_OF(struct baseline_entry *);

/* Frees the entries too. */
void baseline_entry_list_clear(struct baseline_entry_list *entries);
typedef struct baseline_entry_list BaselineEntryList;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BaselineEntryList, baseline_entry_list_clear)

/* The report has stats. Counts of zero are left out. */
struct baseline_entry *baseline_entry_of_report(const char *name, const cradle_report *report);

void baseline_entry_add(struct baseline_entry *entry, const char *subject, const char *metric,
                        uint64_t value);

/* A NULL `metric` finds the subject's first figure. */
const struct baseline_figure *baseline_entry_find(const struct baseline_entry *entry,
                                                  const char *subject, const char *metric);

/* Any name as one word, with percent escapes for all but these and what a URI leaves alone. */
#define BASELINE_PLAIN_MARKS "/+,=@"
char *baseline_escape(const char *name);

#define BASELINE_METRIC_HASH "hash"
#define BASELINE_METRIC_CYCLES "cycles" /* of an estimate */
#define BASELINE_METRIC_OPCODE "opcode."

bool baseline_entry_has_estimate(const struct baseline_entry *entry);

/*
 * A sentence for each figure that moved by more than `tolerance`, a fraction. An estimate counts
 * only if `old` has one.
 */
GPtrArray *baseline_entry_changes(const struct baseline_entry *old,
                                  const struct baseline_entry *now, double tolerance);
