#include "host/case/case_run.h"

#include "host/launch/emit.h"
#include "host/model/program/kernel_path.h"

static bool check_emitted(const struct case_run *run, GError **error) {
    for (unsigned i = 0; run->options->emit_dir && i < run->build->maps.count; i++) {
        g_autoptr(GPtrArray) paths = emit_paths(run->options->emit_dir, run->build->maps.items[i]);
        for (unsigned k = 0; k < paths->len; k++) {
            if (!guard_check_file(run->guard, "emit", paths->pdata[k], FILE_OTHER, error))
                return false;
        }
    }
    return true;
}

static bool load(struct case_run *run, const char *path, GError **error) {
    guard_add_input(run->guard, path);
    if (!guard_check_run(run->guard, NULL, run->options, error) ||
        !(run->test_case = case_load(path, run->options, error)))
        return false;
    guard_add_case(run->guard, run->test_case);
    return guard_check_run(run->guard, run->test_case, run->options, error);
}

static bool build_and_check(struct case_run *run, GError **error) {
    const cradle_options *options = run->options;
    if (!(run->build = case_build(run->test_case, options, false, error)))
        return false;
    FOR_EACH (map, run->build->maps)
        report_add_build(run->report, map);
    guard_add_inputs(run->guard, run->report->sources);
    return guard_check_run(run->guard, run->test_case, options, error) &&
           check_emitted(run, error) &&
           kernel_path_check_headers(options->kernel_paths, run->report->sources, error) &&
           (options->kernel_paths_shared ||
            kernel_path_check_used(options->kernel_paths, run->report->sources, error));
}

bool case_run_open(struct case_run *run, const char *path, const cradle_options *options) {
    *run = (struct case_run){options, report_new(path), .guard = guard_new()};
    run->report->warnings_fail = options->fail_on_warnings;
    g_autoptr(GError) unfinished = guard_unfinished_error();
    g_autofree char *json = report_json_of_error(path, unfinished);
    guard_expire_report(options->json_path, json);
    GError *error = NULL;
    if (load(run, path, &error) && build_and_check(run, &error))
        return true;
    report_fail(run->report, error);
    return false;
}

cradle_report *case_run_close(struct case_run *run) {
    const char *path = run->options->json_path;
    g_autofree char *json = path ? cradle_report_json(run->report) : NULL;
    GError *error = NULL;
    if (!guard_write_report(run->guard, "json", path, json, &error))
        report_fail(run->report, error);
    g_clear_pointer(&run->build, build_free);
    case_free(run->test_case);
    guard_free(run->guard);
    return run->report;
}
