#include "host/device/instruments.h"

#include "host/analysis/stats/collector.h"
#include "host/analysis/timeline/trace.h"

bool instruments_open(struct instruments *instruments, const cradle_options *options,
                      struct observer_list *observers, cradle_report *report) {
    GError *error = NULL;
    *instruments = (struct instruments){0};
    if (options->trace_path && !(instruments->trace = trace_open(options->trace_path, &error))) {
        report_fail(report, error);
        return false;
    }
    if (instruments->trace)
        list_add(observers, trace_observer(instruments->trace));
    if (options->stats) {
        instruments->collector = stats_collector_new(report);
        list_add(observers, stats_collector_observer(instruments->collector));
    }
    return true;
}

void instruments_close(struct instruments *instruments, cradle_report *report) {
    GError *error = NULL;
    if (instruments->trace && !report->error && !trace_commit(instruments->trace, report, &error))
        report_fail(report, error);
    g_clear_pointer(&instruments->trace, trace_free);
    g_clear_pointer(&instruments->collector, stats_collector_free);
}
