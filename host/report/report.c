/* Collects a case's findings, and says how the case ended. */
#include "host/report/report.h"

#include "host/measure/stats.h"

static void missing_free(void *entry) {
    struct missing_finding *missing = entry;
    g_free(missing->message);
    g_free(missing);
}

cradle_report *report_new(const char *case_path) {
    cradle_report *report = g_new0(cradle_report, 1);
    report->case_path = g_strdup(case_path);
    report->findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    report->checked = g_ptr_array_new_with_free_func(g_free);
    report->missing = g_ptr_array_new_with_free_func(missing_free);
    return report;
}

void cradle_report_free(cradle_report *report) {
    if (!report)
        return;
    g_free(report->case_path);
    g_clear_error(&report->error);
    g_free(report->compiler_output);
    g_ptr_array_unref(report->findings);
    g_clear_pointer(&report->stats, stats_free);
    g_ptr_array_unref(report->checked);
    g_ptr_array_unref(report->missing);
    g_free(report);
}

struct finding *report_add(cradle_report *report, struct finding *finding) {
    for (unsigned i = 0; finding->kind != KIND_MISMATCH && i < report->findings->len; i++) {
        struct finding *earlier = report->findings->pdata[i];
        if (finding_repeats(earlier, finding)) {
            finding_absorb(earlier, finding);
            return earlier;
        }
    }
    g_ptr_array_add(report->findings, finding);
    return finding;
}

void report_fail(cradle_report *report, GError *error) {
    if (report->error)
        g_error_free(error);
    else
        report->error = error;
}

enum cradle_status cradle_report_status(const cradle_report *report) {
    if (report->error)
        return error_status(report->error);
    for (unsigned i = 0; i < report->findings->len; i++) {
        if (finding_fails(report->findings->pdata[i]))
            return CRADLE_FAIL;
    }
    return report->missing->len > 0 ? CRADLE_FAIL : CRADLE_PASS;
}
