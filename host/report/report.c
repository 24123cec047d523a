/* Collects a case's findings, and says how the case ended. */
#include "host/report/report.h"

#include "host/analysis/stats/stats.h"

static void missing_free(void *entry) {
    struct missing_finding *missing = entry;
    g_free(missing->message);
    g_free(missing);
}

cradle_report *report_new(const char *case_path) {
    cradle_report *report = g_new0(cradle_report, 1);
    report->case_path = g_strdup(case_path);
    report->sources = g_ptr_array_new();
    report->replacements = g_array_new(FALSE, FALSE, sizeof(struct replacement));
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
    g_ptr_array_unref(report->sources);
    g_array_unref(report->replacements);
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

static void add_source(cradle_report *report, const char *path) {
    if (!g_ptr_array_find(report->sources, g_intern_string(path), NULL))
        g_ptr_array_add(report->sources, (char *)g_intern_string(path));
}

static void add_replacement(cradle_report *report, struct replacement replacement) {
    for (unsigned i = 0; i < report->replacements->len; i++) {
        if (g_array_index(report->replacements, struct replacement, i).replaced_path ==
            replacement.replaced_path)
            return;
    }
    g_array_append_val(report->replacements, replacement);
}

void report_add_sources(cradle_report *report, const struct kernel *kernel,
                        const struct image *image) {
    for (unsigned i = 0; i < image->sources->len; i++)
        add_source(report, image->sources->pdata[i]);
    if (kernel->replaced_path)
        add_replacement(report, (struct replacement){g_intern_string(kernel->path),
                                                     g_intern_string(kernel->replaced_path)});
}

unsigned report_warning_count(const cradle_report *report) {
    unsigned count = 0;
    for (unsigned i = 0; i < report->findings->len; i++) {
        const struct finding *finding = report->findings->pdata[i];
        count += finding->warning && !finding->expected;
    }
    return count;
}

enum cradle_status cradle_report_status(const cradle_report *report) {
    if (report->error)
        return error_status(report->error);
    for (unsigned i = 0; i < report->findings->len; i++) {
        if (finding_fails(report->findings->pdata[i]))
            return CRADLE_FAIL;
    }
    bool warned = report->warnings_fail && report_warning_count(report) > 0;
    return report->missing->len > 0 || warned ? CRADLE_FAIL : CRADLE_PASS;
}
