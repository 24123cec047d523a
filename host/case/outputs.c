#include "host/case/outputs.h"

#include "host/analysis/stats/stats.h"

static struct compared add_mismatch(struct device *device, const struct expectation *expected,
                                    const struct tensor_difference *difference,
                                    cradle_report *report) {
    struct finding *finding = finding_new(KIND_MISMATCH, "%s", difference->summary);
    finding->origin = expected->contents.elements.origin;
    for (unsigned i = 0; i < difference->details->len; i++)
        finding_add_note(finding, "%s", (const char *)difference->details->pdata[i]);
    const struct launch_map *writer =
        device_blame(device, expected->contents.tensor, difference, finding);
    return (struct compared){report_add(report, finding), writer};
}

bool outputs_compare(struct device *device, const struct expectation *expected,
                     cradle_report *report, struct compared *compared, GError **error) {
    const struct tensor *tensor = expected->contents.tensor;
    struct tensor_view view;
    struct tensor_difference *difference = NULL;
    *compared = (struct compared){0};
    if (!device_read(device, tensor, &view, error) ||
        !expectation_compare(expected, &view, &difference, error))
        return false;
    if (difference)
        *compared = add_mismatch(device, expected, difference, report);
    else
        g_ptr_array_add(report->checked, g_strdup(tensor->name));
    difference_free(difference);
    return true;
}

static bool hash(struct device *device, const struct tensor *tensor, cradle_report *report,
                 GError **error) {
    struct tensor_view view;
    if (!device_read(device, tensor, &view, error))
        return false;
    stats_add_hash(stats_of(report), tensor, &view);
    return true;
}

bool outputs_check(struct device *device, const struct test_case *test_case,
                   const cradle_options *options, cradle_report *report, GError **error) {
    FOR_EACH (entry, test_case->tensors)
        device_check_tensor(device, entry->tensor, report);
    FOR_EACH (entry, test_case->tensors) {
        struct compared compared;
        if ((expectation_is_set(&entry->expected) &&
             !outputs_compare(device, &entry->expected, report, &compared, error)) ||
            (options->hash_tensors && !hash(device, entry->tensor, report, error)))
            return false;
    }
    return true;
}

char *outputs_path(const char *folder, const struct tensor *tensor) {
    return g_strdup_printf("%s/%s.npy", folder, tensor->name);
}

bool outputs_save(struct device *device, const struct test_case *test_case, const char *folder,
                  GError **error) {
    for (unsigned i = 0; folder && i < test_case->tensors.count; i++) {
        const struct tensor *tensor = test_case->tensors.items[i]->tensor;
        g_autofree char *path = outputs_path(folder, tensor);
        struct tensor_view view;
        if (!device_read(device, tensor, &view, error) ||
            !tensor_save_npy(tensor, &view, path, error))
            return false;
    }
    return true;
}
