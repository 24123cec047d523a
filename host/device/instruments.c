#include "host/device/instruments.h"

#include "host/analysis/estimate/estimator.h"
#include "host/analysis/estimate/page/page.h"
#include "host/analysis/stats/collector.h"
#include "host/analysis/timeline/trace.h"
#include "host/base/output.h"

bool instruments_open(struct instruments *instruments, struct launch_settings *settings,
                      cradle_report *report) {
    const cradle_options *options = settings->options;
    GError *error = NULL;
    *instruments = (struct instruments){0};
    if (options->trace_path && options_estimate(options))
        instruments->card_trace = card_trace_open(options->trace_path, options->seed, &error);
    else if (options->trace_path)
        instruments->trace = trace_open(options->trace_path, &error);
    if (options->html_path && !error)
        instruments->page = output_open(options->html_path, &error);
    if (error) {
        report_fail(report, error);
        instruments_close(instruments, settings, report);
        return false;
    }
    if (instruments->trace)
        list_add(&settings->observers, trace_observer(instruments->trace));
    if (options->stats) {
        instruments->collector = stats_collector_new(report);
        list_add(&settings->observers, stats_collector_observer(instruments->collector));
    }
    if (options_estimate(options)) {
        instruments->estimator = estimator_new(report, instruments->card_trace);
        list_add(&settings->unseeded, estimator_observer(instruments->estimator));
    }
    return true;
}

static bool commit_page(struct output *page, const cradle_report *report, GError **error) {
    page_write(page->stream, report);
    return output_commit(page, error);
}

void instruments_close(struct instruments *instruments, struct launch_settings *settings,
                       cradle_report *report) {
    GError *error = NULL;
    if (instruments->trace && !report->error && !trace_commit(instruments->trace, report, &error))
        report_fail(report, error);
    if (instruments->card_trace && !report->error &&
        !card_trace_commit(instruments->card_trace, report, &error))
        report_fail(report, error);
    if (instruments->page && !report->error && !commit_page(instruments->page, report, &error))
        report_fail(report, error);
    g_clear_pointer(&instruments->page, output_free);
    g_clear_pointer(&instruments->trace, trace_free);
    g_clear_pointer(&instruments->card_trace, card_trace_free);
    g_clear_pointer(&instruments->collector, stats_collector_free);
    g_clear_pointer(&instruments->estimator, estimator_free);
    list_clear(&settings->observers);
    list_clear(&settings->unseeded);
}
