/* cradle.h's launches: building a program, running it on its device, and saving it. */
#include "host/analysis/faults/image_faults.h"
#include "host/api/handles.h"
#include "host/case/save.h"
#include "host/device/build.h"
#include "host/device/instruments.h"
#include "host/device/undo.h"
#include "host/model/program/kernel_path.h"

/* Buffers are placed last, since tensors may have come and gone meanwhile. */
static bool complete(cradle_program *program, GError **error) {
    if (program->program->kernels.count == 0)
        return fail_input(error, "the program has no kernel to run: 'kernels' is missing");
    uint32_t l1_limit = allocator_l1_limit(device_allocator(program->device->device));
    return program_place_cbs(program->program, l1_limit, error);
}

static char *save(const cradle_program *program, const char *folder, GError **error) {
    return case_save(program->device->device, program->program, program->device->waivers, NULL,
                     folder, error);
}

char *cradle_program_save(cradle_program *program, const char *folder, struct cradle_error *error) {
    GError *cause = NULL;
    char *path = complete(program, &cause) ? save(program, folder, &cause) : NULL;
    api_succeeded(&cause, error);
    return path;
}

static struct build *build_program(cradle_program *program, GError **error) {
    const struct image_recipe common = {.chip = program->program->chip,
                                        .cxx = program->options->cxx,
                                        .memo = program->device->memo};
    struct tensor_list tensors = allocator_tensors(device_allocator(program->device->device));
    struct build *build =
        build_new((struct program_list){&program->program, 1, 1}, tensors, common, error);
    list_clear(&tensors);
    return build;
}

cradle_report *cradle_program_build(cradle_program *program) {
    const struct pattern_list none = {0};
    cradle_report *report = report_new("");
    report->warnings_fail = program->options->fail_on_warnings;
    if (!complete(program, &report->error))
        return report;
    g_autoptr(Build) build = build_program(program, &report->error);
    if (!build)
        return report;
    report_add_build(report, build->maps.items[0]);
    image_faults_find(build->maps.items[0], program->device->waivers, none, report);
    report_apply_patterns(report, none, program->device->waivers);
    return report;
}

static bool launch_and_waive(const cradle_program *program, const struct launch_map *map,
                             const struct launch_settings *settings, cradle_report *report) {
    const struct pattern_list none = {0};
    bool all_exited = image_faults_find(map, settings->waivers, none, report) &&
                      device_launch(program->device->device, map, settings, report);
    report_apply_patterns(report, none, settings->waivers);
    return all_exited;
}

/* Returns whether every kernel ran to its end. */
static bool run(cradle_program *program, struct launch_map *map, cradle_report *report) {
    const cradle_options *options = program->options;
    cradle_options measured = *options;
    struct launch_settings settings = {&measured, options_sanitize(options),
                                       .waivers = program->device->waivers};
    struct instruments instruments;
    bool all_exited = false;
    report_add_build(report, map);
    if (kernel_path_check_headers(options->kernel_paths, report->sources, &report->error) &&
        measures_open(&program->measures, map, &measured, &settings.observers, &report->error) &&
        instruments_open(&instruments, &settings, report)) {
        settings.options = options; /* another thread may cancel through these */
        all_exited = launch_and_waive(program, map, &settings, report);
        instruments_close(&instruments, &settings, report);
    }
    measures_close(&program->measures, map, options, report);
    list_clear(&settings.observers);
    return all_exited;
}

/* The findings that reads of its tensors will have. */
static cradle_report *left_for_reads(const cradle_device *device) {
    cradle_report *later = report_new("");
    device_check_uncommitted(device->device, later);
    report_apply_patterns(later, (struct pattern_list){0}, device->waivers);
    return later;
}

static unsigned error_count(const cradle_report *report) {
    return report->findings.count - report_warning_count(report);
}

/* Those that a saved case does not make needless. */
static GPtrArray *flags_to_repeat(const cradle_options *options) {
    g_autoptr(cradle_options) kept = cradle_options_new();
    kept->no_sanitize = !options_sanitize(options);
    kept->strict = options->strict;
    kept->seed = options->seed;
    kept->instruction_limit = options->instruction_limit;
    kept->cxx = g_strdup(options->cxx);
    GPtrArray *words = flags_to_words(RUN_FLAGS, kept);
    g_ptr_array_extend_and_steal(words, flags_to_words(BUILD_FLAGS, kept));
    return words;
}

static void keep(const cradle_program *program, const struct launch_map *map, unsigned errors) {
    g_autoptr(GPtrArray) flags = flags_to_repeat(program->options);
    device_keep_launch(program->device->device,
                       &(struct kept_launch){map, program->device->waivers, flags, errors});
}

cradle_report *cradle_program_launch(cradle_program *program, const char *save_folder,
                                     bool save_always) {
    cradle_report *report = report_new("");
    report->warnings_fail = program->options->fail_on_warnings;
    if (!complete(program, &report->error))
        return report;
    g_autoptr(Build) build = build_program(program, &report->error);
    bool all_exited = build && run(program, build->maps.items[0], report);
    GError *error = NULL;
    g_autoptr(cradle_report) later = save_folder ? left_for_reads(program->device) : NULL;
    if (later && (save_always || report->findings.count > 0 || later->findings.count > 0))
        report->saved_path = save(program, save_folder, &error);
    if (later && all_exited)
        keep(program, build->maps.items[0], error_count(report) + error_count(later));
    device_commit(program->device->device, program->device->waivers, error ? NULL : &error);
    if (error)
        report_fail(report, error);
    return report;
}
