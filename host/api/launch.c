/* cradle.h's launches: building a program, running it on its device, and saving it. */
#include "host/analysis/faults/image_faults.h"
#include "host/api/handles.h"
#include "host/case/save.h"
#include "host/device/build.h"
#include "host/device/instruments.h"
#include "host/model/program/kernel_path.h"

/* Buffers are placed last, since tensors may have come and gone meanwhile. */
static bool complete(cradle_program *program, GError **error) {
    if (program->program->kernels.count == 0)
        return fail_input(error, "the program has no kernel to run: 'kernels' is missing");
    uint32_t l1_limit = allocator_l1_limit(device_allocator(program->device->device));
    return program_place_cbs(program->program, l1_limit, error);
}

static char *save(const cradle_program *program, const char *folder, GError **error) {
    return case_save(program->device->device, program->program, program->device->waivers, folder,
                     error);
}

char *cradle_program_save(cradle_program *program, const char *folder, struct cradle_error *error) {
    GError *cause = NULL;
    char *path = complete(program, &cause) ? save(program, folder, &cause) : NULL;
    api_succeeded(&cause, error);
    return path;
}

static struct build *build_program(cradle_program *program, GError **error) {
    const struct image_recipe common = {.chip = program->program->chip,
                                        .cxx = program->options->cxx};
    struct tensor_list tensors = allocator_tensors(device_allocator(program->device->device));
    struct build *build =
        build_new((struct program_list){&program->program, 1, 1}, tensors, common, error);
    list_clear(&tensors);
    return build;
}

static void run(const cradle_program *program, const struct launch_map *map,
                cradle_report *report) {
    const cradle_options *options = program->options;
    const struct pattern_list waivers = program->device->waivers, none = {0};
    struct launch_settings settings = {options, options_sanitize(options), .waivers = waivers};
    struct instruments instruments;
    report_add_build(report, map);
    if (!kernel_path_check_headers(options->kernel_paths, report->sources, &report->error) ||
        !instruments_open(&instruments, &settings, report))
        return;
    if (image_faults_find(map, waivers, none, report))
        device_launch(program->device->device, map, &settings, report);
    report_apply_patterns(report, none, waivers);
    instruments_close(&instruments, &settings, report);
}

static bool leaves_finding(const cradle_device *device) {
    g_autoptr(cradle_report) later = report_new("");
    device_check_uncommitted(device->device, later);
    report_apply_patterns(later, (struct pattern_list){0}, device->waivers);
    return later->findings.count > 0;
}

cradle_report *cradle_program_launch(cradle_program *program, const char *save_folder,
                                     bool save_always) {
    cradle_report *report = report_new("");
    report->warnings_fail = program->options->fail_on_warnings;
    if (!complete(program, &report->error))
        return report;
    g_autoptr(Build) build = build_program(program, &report->error);
    if (build)
        run(program, build->maps.items[0], report);
    GError *error = NULL;
    if (save_folder &&
        (save_always || report->findings.count > 0 || leaves_finding(program->device)))
        report->saved_path = save(program, save_folder, &error);
    device_commit(program->device->device, program->device->waivers, error ? NULL : &error);
    if (error)
        report_fail(report, error);
    return report;
}
