/* The analyses that options ask for, over a series of launches: --stats, --trace, --estimate. */
#pragma once

#include "host/device/device.h"

struct instruments {
    struct trace *trace;
    struct stats_collector *collector;
    struct estimator *estimator;
    struct card_trace *card_trace; /* in place of `trace`, under --estimate */
    struct output *page;           /* --html */
};

/* Adds their observers to the settings. On failure the report says why. */
bool instruments_open(struct instruments *instruments, struct launch_settings *settings,
                      cradle_report *report);

/* Writes the trace and the page, unless the report has an error. Clears the settings' observers. */
void instruments_close(struct instruments *instruments, struct launch_settings *settings,
                       cradle_report *report);
