/* What a launch of cradle.h is measured by, beside the instruments that its options ask for. */
#pragma once

#include "host/analysis/profile/profile.h"
#include "host/report/report.h"

struct launch_measures {
    struct LIST_OF(struct baseline_series *) series;
    char *profile_path; /* with the next, or NULL */
    char *callgrind_path;
    struct profiler profiler; /* during the launch */
};

/* Adds its observers, and changes the options to suit. */
bool measures_open(struct launch_measures *measures, struct launch_map *map,
                   cradle_options *options, struct observer_list *observers, GError **error);

/* Once the instruments are closed. `asked` are the options as they were before. */
void measures_close(struct launch_measures *measures, const struct launch_map *map,
                    const cradle_options *asked, cradle_report *report);
