/* cradle_run(): a whole run, as the options ask for it. */
#include "host/case/run.h"
#include "host/case/case_run.h"
#include "host/model/program/kernel_path.h"

cradle_report *cradle_run(const char *case_path, const cradle_options *options) {
    struct case_run run;
    if (case_run_open(&run, case_path, options))
        case_execute(run.test_case, run.build, options, NULL, run.report);
    return case_run_close(&run);
}

char *cradle_check_kernel_paths(const cradle_options *options, const char *const *sources) {
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (; *sources; sources++)
        g_ptr_array_add(list, (char *)*sources);
    g_autoptr(GError) error = NULL;
    return kernel_path_check_used(options->kernel_paths, list, &error) ? NULL
                                                                       : g_strdup(error->message);
}
