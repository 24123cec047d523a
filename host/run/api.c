/* cradle_run(): a whole run, as the options ask for it. */
#include <string.h>

#include "host/base/files.h"
#include "host/run/measured.h"

static bool load_and_run(const char *case_path, const cradle_options *options,
                         cradle_report *report, GError **error) {
    g_autoptr(TestCase) test_case = case_load(case_path, options, error);
    if (!test_case)
        return false;
    g_autoptr(Production) production = production_new(test_case, options, false, error);
    if (!production)
        return false;
    run_measured(production, options, NULL, report);
    return true;
}

static bool write_json(const cradle_report *report, const char *path, GError **error) {
    g_autofree char *json = cradle_report_json(report);
    return output_write(path, json, strlen(json), error);
}

cradle_report *cradle_run(const char *case_path, const cradle_options *options) {
    cradle_report *report = report_new(case_path);
    GError *error = NULL;
    if (!load_and_run(case_path, options, report, &error))
        report_fail(report, g_steal_pointer(&error));
    if (options->json_path && !write_json(report, options->json_path, &error))
        report_fail(report, error);
    return report;
}
