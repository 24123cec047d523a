#include "host/tools/doctor/trials.h"

#include <inttypes.h>

#include "host/analysis/profile/profile.h"
#include "host/analysis/stats/stats.h"
#include "host/base/files.h"
#include "host/case/case_run.h"
#include "host/case/run.h"

static bool fail_with_report(const cradle_report *report, GError **error) {
    g_autofree char *text = cradle_report_text(report, false);
    return fail_broken(error, "%s", report->error ? report->error->message : text);
}

static bool passes(const char *name, const cradle_options *options, GError **error) {
    g_autofree char *path = path_in_share(name);
    g_autoptr(cradle_report) report = cradle_run(path, options);
    return cradle_report_status(report) == CRADLE_PASS || fail_with_report(report, error);
}

bool trial_run(const cradle_options *options, GError **error) {
    cradle_options unchecked = *options;
    unchecked.no_sanitize = true;
    return passes(EXAMPLE_CASE, &unchecked, error);
}

bool trial_compute(const cradle_options *options, GError **error) {
    return passes(COMPUTE_CASE, options, error);
}

static bool finds_race(const cradle_options *options, GError **error) {
    g_autofree char *path = path_in_share(RACE_CASE);
    g_autoptr(cradle_report) report = cradle_run(path, options);
    if (cradle_report_status(report) == CRADLE_PASS)
        return fail_broken(error, "a planted race was missed, so the checks do not work with this "
                                  "QEMU: use another version");
    return (report->findings.count == 1 && report->findings.items[0]->kind == KIND_RACE) ||
           fail_with_report(report, error);
}

static bool counts_agree(struct listing_list listings, const struct stats *stats, GError **error) {
    for (unsigned i = 0; i < listings.count; i++) {
        const struct kernel_stats *kernel = stats->kernels.items[i];
        uint64_t retired = kernel_totals(kernel).instructions;
        uint64_t counted = listings.items[i]->counters ? profile_total(listings.items[i]) : 0;
        if (counted != retired)
            return fail_broken(error,
                               "a profile gave %s %" PRIu64 " instructions for %" PRIu64
                               ", so profiles are wrong with this QEMU: use another version",
                               kernel->name, counted, retired);
    }
    return true;
}

static bool profile_and_compare(const struct case_run *run, GError **error) {
    g_auto(ListingList) listings = {0};
    if (!listing_list_build(&listings, run->build->maps, run->options, error))
        return false;
    struct profiler profiler = {.listings = listings, .core = SLOWEST_CORE};
    const struct observer observer = profiler_observer(&profiler);
    case_execute(run->test_case, run->build, run->options, &observer, run->report);
    if (cradle_report_status(run->report) != CRADLE_PASS)
        return fail_with_report(run->report, error);
    return counts_agree(listings, report_section(run->report, &STATS_SECTION), error);
}

static bool counts_right(const cradle_options *options, GError **error) {
    cradle_options counting = *options;
    counting.stats = true;
    g_autofree char *path = path_in_share(EXAMPLE_CASE);
    struct case_run run;
    bool right = case_run_open(&run, path, &counting) ? profile_and_compare(&run, error)
                                                      : fail_with_report(run.report, error);
    cradle_report_free(case_run_close(&run));
    return right;
}

bool trial_plugin(const cradle_options *options, GError **error) {
    return finds_race(options, error) && counts_right(options, error);
}
