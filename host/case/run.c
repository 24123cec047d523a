#include "host/case/run.h"

#include "host/analysis/faults/image_faults.h"
#include "host/case/outputs.h"
#include "host/device/instruments.h"

struct build *case_build(const struct test_case *test_case, const cradle_options *options,
                         bool debug, GError **error) {
    const struct image_recipe common = {
        .chip = &test_case->chip, .cxx = options->cxx, .debug = debug};
    struct tensor_list tensors = allocator_tensors(&test_case->allocator);
    struct build *build = build_new(test_case->programs, tensors, common, error);
    list_clear(&tensors);
    return build;
}

static bool load_tensor(struct device *device, const struct case_tensor *entry, GError **error) {
    if (!device_allocate(device, entry->tensor, error))
        return false;
    if (!entry->snapshot.path)
        return entry->initial.elements.kind == VALUES_NONE ||
               device_write(device, &entry->initial, error);
    const struct tensor_view saved = snapshot_view(&entry->snapshot, entry->tensor);
    return device_restore(device, entry->tensor, &saved, &entry->snapshot.written, error);
}

static bool may_run(const struct test_case *test_case, const struct build *build,
                    cradle_report *report) {
    bool allowed = true;
    FOR_EACH (map, build->maps)
        allowed &= image_faults_find(map, test_case->waivers, test_case->expected_findings, report);
    return allowed;
}

/* Outputs are compared only if every kernel ran to its end. */
static bool run_on_device(const struct test_case *test_case, const struct build *build,
                          const struct launch_settings *settings, bool prestarts,
                          cradle_report *report, GError **error) {
    g_autoptr(Device) device = device_open(&test_case->chip, error);
    if (!device)
        return false;
    if (prestarts)
        device_prestart(device, build->maps.items[0], settings);
    FOR_EACH (entry, test_case->tensors) {
        if (!load_tensor(device, entry, error))
            return false;
    }
    bool all_exited = true;
    for (unsigned i = 0; i < build->maps.count && all_exited; i++) {
        all_exited = device_launch(device, build->maps.items[i], settings, report);
        if (!device_commit(device, (struct pattern_list){0}, error))
            return false;
    }
    return report->error ||
           ((!all_exited || outputs_check(device, test_case, settings->options, report, error)) &&
            outputs_save(device, test_case, settings->options->out_dir, error));
}

void case_execute(const struct test_case *test_case, const struct build *build,
                  const cradle_options *options, const struct observer *extra,
                  cradle_report *report) {
    struct launch_settings settings = {options, test_case->sanitize, test_case->instruction_limit,
                                       .waivers = test_case->waivers,
                                       .is_only_one = build->maps.count == 1};
    struct instruments instruments;
    if (!instruments_open(&instruments, &settings, report))
        return;
    if (extra)
        list_add(&settings.observers, *extra);
    bool prestarts = !extra; /* an observer may need its own QEMU */
    GError *error = NULL;
    if (may_run(test_case, build, report) &&
        !run_on_device(test_case, build, &settings, prestarts, report, &error))
        report_fail(report, error);
    report_apply_patterns(report, test_case->expected_findings, test_case->waivers);
    instruments_close(&instruments, &settings, report);
}

cradle_report *case_execute_quietly(const struct test_case *test_case, const struct build *build,
                                    const cradle_options *options, const struct observer *extra) {
    cradle_options quiet = *options;
    quiet.on_print = NULL;
    quiet.out_dir = quiet.emit_dir = NULL;
    cradle_report *report = report_new(test_case->path);
    case_execute(test_case, build, &quiet, extra, report);
    return report;
}
