#include "host/case/outputs.h"

#include "host/analysis/sanitize/sanitizer.h"
#include "host/model/tensor/snapshot.h"

GPtrArray *outputs_wanted(const struct test_case *test_case, bool saving) {
    GPtrArray *wanted = g_ptr_array_new();
    for (unsigned i = 0; i < test_case->tensors->len; i++) {
        if (saving || output_is_checked(test_case->tensors->pdata[i]))
            g_ptr_array_add(wanted, test_case->tensors->pdata[i]);
    }
    return wanted;
}

bool output_check(const struct tensor *tensor, const struct tensor_view *view,
                  struct sanitizer *sanitizer, cradle_report *report, GError **error) {
    struct difference *difference = NULL;
    if (!tensor_compare(tensor, view, &difference, error))
        return false;
    if (!difference) {
        g_ptr_array_add(report->checked, g_strdup(tensor->name));
        return true;
    }
    struct finding *finding = finding_new(KIND_MISMATCH, "%s", difference->summary);
    finding->origin = tensor->expect.origin;
    for (unsigned i = 0; i < difference->details->len; i++)
        finding_add_note(finding, "%s", (const char *)difference->details->pdata[i]);
    if (sanitizer)
        sanitizer_blame(sanitizer, difference->first, finding);
    else
        finding_set_help(finding, "run it with --sanitize, which looks for missing barriers and "
                                  "names the line that wrote the first wrong element");
    report_add(report, finding);
    difference_free(difference);
    return true;
}

typedef bool tensor_saver(const struct tensor *tensor, const struct tensor_view *view,
                          const char *path, GError **error);

static bool save_all(const struct dumps *dumps, const char *folder, const char *suffix,
                     tensor_saver *save, GError **error) {
    for (unsigned i = 0; folder && i < dumps->tensors->len; i++) {
        const struct tensor *tensor = dumps->tensors->pdata[i];
        const struct tensor_view view = dumps_view(dumps, i);
        g_autofree char *path = g_strdup_printf("%s/%s.%s", folder, tensor->name, suffix);
        if (!save(tensor, &view, path, error))
            return false;
    }
    return true;
}

bool outputs_save(const struct dumps *dumps, const cradle_options *options, GError **error) {
    return save_all(dumps, options->out_dir, "npy", tensor_save_npy, error) &&
           save_all(dumps, options->snapshot_dir, "snapshot", snapshot_save, error);
}
