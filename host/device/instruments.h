/* The analyses that options ask for, and that span a series of launches: --stats and --trace. */
#pragma once

#include "host/device/device.h"

struct instruments {
    struct trace *trace;
    struct stats_collector *collector;
};

/* Adds their observers to the list. On failure the report says why. */
bool instruments_open(struct instruments *instruments, const cradle_options *options,
                      struct observer_list *observers, cradle_report *report);

/* Writes the trace, unless the report has an error. */
void instruments_close(struct instruments *instruments, cradle_report *report);
