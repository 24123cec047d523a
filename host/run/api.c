/* cradle_run(): a whole run, as the options ask for it. */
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

cradle_report *cradle_run(const char *case_path, const cradle_options *options) {
    cradle_report *report = report_new(case_path);
    GError *error = NULL;
    if (!load_and_run(case_path, options, report, &error))
        report_fail(report, g_steal_pointer(&error));
    report_save(report, options->json_path);
    return report;
}
