/* cradle.h's profiles and baselines. */
#include "host/api/measure.h"

#include "host/analysis/baseline/baseline.h"
#include "host/api/handles.h"
#include "host/base/output.h"

bool measures_open(struct launch_measures *measures, struct launch_map *map,
                   cradle_options *options, struct observer_list *observers, GError **error) {
    options->stats |= measures->series.count > 0;
    if (!measures->profile_path)
        return true;
    measures->profiler = (struct profiler){.core = SLOWEST_CORE};
    list_add(observers, profiler_observer(&measures->profiler));
    return listing_list_build(&measures->profiler.listings, (struct launch_map_list){&map, 1, 1},
                              options, error);
}

static bool save_profile(const struct launch_measures *measures, GError **error) {
    const struct listing_list listings = measures->profiler.listings;
    struct text_buffer out;
    text_open(&out, false);
    profile_write(&out, listings, PROFILE_DEFAULT_ROWS, false);
    g_autofree char *text = text_close(&out);
    return output_write(measures->profile_path, text, strlen(text), error) &&
           profile_save_callgrind(listings, "launch", measures->callgrind_path, error);
}

/* A source that is given as text is named by its hash, so an edit would make it another kernel. */
static void add_to_series(struct baseline_series *series, const struct program *program,
                          cradle_report *report) {
    const struct kernel_stats_list kernels = stats_of(report)->kernels;
    g_autofree char **names = g_new0(char *, kernels.count);
    for (unsigned i = 0; i < kernels.count; i++) {
        names[i] = kernels.items[i]->name;
        kernels.items[i]->name = program->kernels.items[i]->source_code ? "inline" : names[i];
    }
    baseline_series_add(series, report);
    for (unsigned i = 0; i < kernels.count; i++)
        kernels.items[i]->name = names[i];
}

void measures_close(struct launch_measures *measures, const struct launch_map *map,
                    const cradle_options *asked, cradle_report *report) {
    if (measures->profile_path && !report->error)
        save_profile(measures, &report->error);
    listing_list_clear(&measures->profiler.listings);
    FOR_EACH (series, measures->series) {
        if (cradle_report_status(report) == CRADLE_PASS)
            add_to_series(series, map->program, report);
    }
    if (!asked->stats)
        report_set_section(report, &STATS_SECTION, NULL);
}

void cradle_program_profile(cradle_program *program, const char *text_path,
                            const char *callgrind_path) {
    g_free(program->measures.profile_path);
    g_free(program->measures.callgrind_path);
    program->measures.profile_path = g_strdup(text_path);
    program->measures.callgrind_path = g_strdup(callgrind_path);
}

cradle_figures *cradle_figures_new(void) {
    return (cradle_figures *)baseline_series_new();
}

void cradle_figures_free(cradle_figures *figures) {
    if (figures)
        baseline_series_free((struct baseline_series *)figures);
}

void cradle_program_record_figures(cradle_program *program, cradle_figures *figures) {
    list_add(&program->measures.series, (struct baseline_series *)figures);
}

cradle_baseline *cradle_baseline_open(const char *path, bool update, const char *tolerance,
                                      struct cradle_error *error) {
    GError *cause = NULL;
    struct baseline *baseline = baseline_open(path, update, tolerance, &cause);
    api_succeeded(&cause, error);
    return (cradle_baseline *)baseline;
}

void cradle_baseline_free(cradle_baseline *baseline) {
    if (baseline)
        baseline_free((struct baseline *)baseline);
}

bool cradle_baseline_has_estimates(const cradle_baseline *baseline) {
    return baseline_has_estimates((const struct baseline *)baseline);
}

cradle_report *cradle_baseline_add(cradle_baseline *baseline, const char *file, const char *name,
                                   const cradle_figures *figures) {
    cradle_report *report = report_new("");
    report->is_of_read = true;
    baseline_add_series((struct baseline *)baseline, file, name,
                        (const struct baseline_series *)figures, report);
    return report;
}

char *cradle_baseline_finish(cradle_baseline *baseline, struct cradle_error *error) {
    GError *cause = NULL;
    char *remarks = baseline_finish((struct baseline *)baseline, &cause);
    api_succeeded(&cause, error);
    return remarks;
}
