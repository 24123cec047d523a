#include "host/case/measured.h"

#include "host/analysis/stats/collector.h"
#include "host/analysis/timeline/trace.h"

void run_measured(const struct build *build, const cradle_options *options,
                  const struct observer *extra, cradle_report *report) {
    struct observer observers[3];
    size_t count = 0;
    GError *error = NULL;
    g_autoptr(Trace) trace = NULL;
    g_autoptr(StatsCollector) collector = NULL;
    if (options->trace_path) {
        trace = trace_open(options->trace_path, &error);
        if (!trace) {
            report_fail(report, error);
            return;
        }
        observers[count++] = trace_observer(trace);
    }
    if (options->stats) {
        report->stats = stats_new();
        report->stats->sanitized = build->test_case->sanitize;
        collector = stats_collector_new(report->stats, options);
        observers[count++] = stats_collector_observer(collector);
    }
    if (extra)
        observers[count++] = *extra;
    run_build(build, options, observers, count, report);
    if (trace && !report->error && !trace_commit(trace, &error))
        report_fail(report, error);
}

cradle_report *run_quietly(const struct build *build, const cradle_options *options,
                           const struct observer *extra) {
    cradle_options quiet = *options;
    quiet.on_print = NULL;
    quiet.out_dir = quiet.emit_dir = NULL;
    cradle_report *report = report_new(build->test_case->path);
    run_measured(build, &quiet, extra, report);
    return report;
}
