/*
 * The figures of a series of launches, as one entry of a baseline. Each subject starts with its
 * launch: "launch2/reader.cpp:ncrisc". A launch with the very figures of an earlier one only adds
 * to that one's `times`, so a loop takes no more room than its body.
 */
#pragma once

#include "host/analysis/baseline/entry.h"

struct baseline_series {
    struct baseline_entry *entry; /* its name is not set */
    unsigned launch_count;
    GHashTable *distinct; /* from a digest of a launch's figures to the position of its `times` */
};

struct baseline_series *baseline_series_new(void);
void baseline_series_free(struct baseline_series *series);

/* The report has stats. */
void baseline_series_add(struct baseline_series *series, const cradle_report *report);
