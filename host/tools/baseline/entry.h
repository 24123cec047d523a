/* What a baseline records of one case, and how two such records differ. */
#pragma once

#include "host/analysis/stats/stats.h"

/* Both names are single words: "reader.cpp:ncrisc" and "opcode.addi", or a tensor and "hash". */
struct figure {
    char *subject;
    char *metric;
    uint64_t value;
};

struct entry {
    char *name;     /* the case's path, from the baseline's folder */
    char *compiler; /* NULL until it is known */
    unsigned line;  /* in the baseline's file, or 0 */
    GArray *figures;
};

struct entry *entry_new(const char *name);
void entry_free(struct entry *entry);

typedef struct entry Entry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, entry_free)

/* Counts of zero are left out. */
struct entry *entry_of_stats(const char *name, const struct stats *stats);

void entry_add(struct entry *entry, const char *subject, const char *metric, uint64_t value);

/* A NULL `metric` finds the subject's first figure. */
const struct figure *entry_find(const struct entry *entry, const char *subject, const char *metric);

static inline const struct figure *entry_figure(const struct entry *entry, unsigned index) {
    return &g_array_index(entry->figures, struct figure, index);
}

/* Any name as one word, with percent escapes. */
char *word_of(const char *name);

#define METRIC_HASH "hash"
#define METRIC_OPCODE "opcode."

/* A sentence for each figure that moved by more than `tolerance`, a fraction. */
GPtrArray *entry_changes(const struct entry *old, const struct entry *now, double tolerance);
