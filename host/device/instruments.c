#include "host/device/instruments.h"

#include "host/analysis/estimate/estimator.h"
#include "host/analysis/stats/collector.h"
#include "host/analysis/timeline/trace.h"

bool instruments_open(struct instruments *instruments, struct launch_settings *settings,
                      cradle_report *report) {
    const cradle_options *options = settings->options;
    GError *error = NULL;
    *instruments = (struct instruments){0};
    if (options->trace_path && options->estimate)
        instruments->card_trace = card_trace_open(options->trace_path, &error);
    else if (options->trace_path)
        instruments->trace = trace_open(options->trace_path, &error);
    if (error) {
        report_fail(report, error);
        return false;
    }
    if (instruments->trace)
        list_add(&settings->observers, trace_observer(instruments->trace));
    if (options->stats) {
        instruments->collector = stats_collector_new(report);
        list_add(&settings->observers, stats_collector_observer(instruments->collector));
    }
    if (options->estimate) {
        instruments->estimator = estimator_new(report, instruments->card_trace);
        list_add(&settings->unseeded, estimator_observer(instruments->estimator));
    }
    return true;
}

void instruments_close(struct instruments *instruments, struct launch_settings *settings,
                       cradle_report *report) {
    GError *error = NULL;
    if (instruments->trace && !report->error && !trace_commit(instruments->trace, report, &error))
        report_fail(report, error);
    if (instruments->card_trace && !report->error &&
        !card_trace_commit(instruments->card_trace, &error))
        report_fail(report, error);
    g_clear_pointer(&instruments->trace, trace_free);
    g_clear_pointer(&instruments->card_trace, card_trace_free);
    g_clear_pointer(&instruments->collector, stats_collector_free);
    g_clear_pointer(&instruments->estimator, estimator_free);
    list_clear(&settings->observers);
    list_clear(&settings->unseeded);
}
