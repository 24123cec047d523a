/* One launch on a device, with the analyses that every launch has. */
#include "host/analysis/print/printer.h"
#include "host/analysis/progress/progress.h"
#include "host/device/state.h"

static struct launch_request request_for(const struct device *device,
                                         const struct launch_settings *settings) {
    return (struct launch_request){
        .seed = settings->options->seed,
        .instruction_limit = settings->options->instruction_limit ?: settings->instruction_limit,
        .trids = &device->trids,
        .cancelled = &settings->options->cancelled,
        .is_only_one = settings->is_only_one,
    };
}

static uint64_t transfer_kinds(const cradle_report *report) {
    uint64_t kinds = 0;
    FOR_EACH (finding, report->findings)
        kinds |= (uint64_t)finding->of_transfer << finding->kind;
    return kinds;
}

static void swap_transfer_faults(cradle_report *report, cradle_report *other) {
    unsigned first = 0;
    for (unsigned i = report->findings.count; i-- > 0;) {
        if (report->findings.items[i]->of_transfer) {
            finding_free(report_remove(report, i));
            first = i;
        }
    }
    for (unsigned i = other->findings.count; i-- > 0;) {
        if (other->findings.items[i]->of_transfer)
            report_insert(report, first, report_remove(other, i));
    }
}

/*
 * A transfer is checked after its kernel has moved on, when its callers are no longer on the stack.
 * Launches repeat, so a second and slower one can catch them there.
 */
static void recover_callers(struct device *device, const struct launch_map *map,
                            const struct launch_settings *settings, uint32_t flags,
                            cradle_report *report) {
    g_autoptr(cradle_report) again = report_new(report->case_path);
    struct fault_analysis faults = {again, settings->waivers, .wants_callers = false};
    struct observer observer = faults_observer(&faults);
    g_auto(LaunchRequest) request = request_for(device, settings);
    request.flags = flags | LAUNCH_PRECISE;
    struct launch_result result;
    if (!launch_run_observed(device->guest, map, &request, (struct observer_list){&observer, 1, 1},
                             &result, NULL))
        return;
    dumps_free(result.dumps);
    if (!again->error && transfer_kinds(again) == transfer_kinds(report))
        swap_transfer_faults(report, again);
}

static bool launch_analysed(struct device *device, const struct launch_map *map,
                            const struct launch_settings *settings, struct launch_request *request,
                            struct fault_analysis *faults, struct launch_result *result) {
    const cradle_options *options = settings->options;
    struct print_analysis prints = {options->on_print, options->print_context, NULL};
    struct progress_analysis progress = {options, NULL};
    struct observer_list observers = {0};
    list_add(&observers, progress_observer(&progress));
    if (options->on_print)
        list_add(&observers, print_observer(&prints));
    if (settings->sanitize) {
        device_update_sanitizer(device, map);
        list_add(&observers,
                 sanitizer_observer(device->sanitizer, options->strict, faults->report));
        faults->finder = sanitizer_issue_finder(device->sanitizer);
    }
    g_clear_pointer(&device->uses, tensor_uses_free);
    if (settings->sanitize && map->program->tensors.count > 0) {
        device->uses = tensor_uses_new(faults->report);
        list_add(&observers, tensor_uses_observer(device->uses));
    }
    list_add(&observers, faults_observer(faults));
    list_extend(&observers, settings->observers.items, settings->observers.count);
    if (request->seed == 0)
        list_extend(&observers, settings->unseeded.items, settings->unseeded.count);
    GError *error = NULL;
    bool launched = launch_run_observed(device->guest, map, request, observers, result, &error);
    list_clear(&observers);
    if (!launched)
        report_fail(faults->report, error);
    return launched;
}

/* The faults' observer only passes on the waivers. */
static void launch_unseeded(struct device *device, const struct launch_map *map,
                            const struct launch_settings *settings, cradle_report *report) {
    g_autoptr(cradle_report) unused = report_new(report->case_path);
    struct fault_analysis faults = {unused, settings->waivers, .wants_callers = false};
    AUTO_LIST struct observer_list observers = {0};
    list_add(&observers, faults_observer(&faults));
    list_extend(&observers, settings->unseeded.items, settings->unseeded.count);
    g_auto(LaunchRequest) request = request_for(device, settings);
    request.seed = 0;
    struct launch_result result;
    GError *error = NULL;
    if (launch_run_observed(device->guest, map, &request, observers, &result, &error))
        dumps_free(result.dumps);
    else
        report_fail(report, error);
}

static bool has_broken_down(const cradle_report *report, const struct launch_request *request) {
    return cradle_report_status(report) == CRADLE_BROKEN && !request->debugger &&
           !g_atomic_int_get(request->cancelled);
}

/* Unwatched, a stray store can break the firmware. Returns the findings if one did, or else NULL.
 */
static cradle_report *blame_kernel(struct device *device, const struct launch_map *map,
                                   const struct launch_settings *settings, const char *case_path) {
    g_autoptr(cradle_report) report = report_new(case_path);
    cradle_options quiet = *settings->options;
    quiet.on_print = NULL;
    const struct launch_settings checked = {&quiet, true, settings->instruction_limit,
                                            .waivers = settings->waivers,
                                            .is_only_one = settings->is_only_one};
    struct fault_analysis faults = {report, settings->waivers, .wants_callers = false};
    g_auto(LaunchRequest) request = request_for(device, settings);
    struct launch_result result = {0};
    if (launch_analysed(device, map, &checked, &request, &faults, &result))
        dumps_free(result.dumps);
    device_drop_sanitizer(device);
    return cradle_report_status(report) == CRADLE_FAIL ? g_steal_pointer(&report) : NULL;
}

void device_prestart(struct device *device, const struct launch_map *map,
                     const struct launch_settings *settings) {
    const struct launch_request request = request_for(device, settings);
    launch_prestart(device->guest, map, &request);
}

bool device_launch(struct device *device, const struct launch_map *map,
                   const struct launch_settings *settings, cradle_report *report) {
    g_autoptr(cradle_report) own = report_new(report->case_path);
    struct fault_analysis faults = {own, settings->waivers, .strict = settings->options->strict,
                                    .trids = &device->next_trids};
    device->next_trids = device->trids;
    if (map->program_index == 0)
        device_forget_buffers(device);
    g_auto(LaunchRequest) request = request_for(device, settings);
    request.emit_dir = settings->options->emit_dir;
    struct launch_result result = {0};
    if (!launch_analysed(device, map, settings, &request, &faults, &result) && settings->sanitize)
        device_drop_sanitizer(device);
    if (faults.wants_callers && !own->error && !(request.flags & LAUNCH_PRECISE))
        recover_callers(device, map, settings, request.flags, own);
    if (request.seed != 0 && settings->unseeded.count > 0 && !own->error)
        launch_unseeded(device, map, settings, own);
    device->dumps = result.dumps;
    device->sanitized = settings->sanitize;
    report->risc_count += map->risc_count;
    g_autoptr(cradle_report) blamed = !settings->sanitize && has_broken_down(own, &request)
                                          ? blame_kernel(device, map, settings, report->case_path)
                                          : NULL;
    report_merge(report, blamed ?: own);
    return result.all_exited && !blamed;
}
