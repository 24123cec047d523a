#include "host/case/run.h"

#include "host/analysis/faults/faults.h"
#include "host/analysis/print/printer.h"
#include "host/analysis/sanitize/sanitizer.h"
#include "host/case/outputs.h"
#include "host/image/audit.h"
#include "host/launch/budget.h"

struct run {
    const struct build *build;
    const cradle_options *options;
    const struct observer *observers;
    size_t observer_count;
    cradle_report *report;
    struct sanitizer *sanitizer;

    const struct launch_map *map; /* of the launch under way */
    bool all_exited;
    bool wants_callers;
};

static void hear_progress(void *context, const struct event *event, uint64_t index) {
    (void)index;
    const struct run *run = context;
    const struct progress_event *progress = (const struct progress_event *)event;
    run->options->on_progress(progress->riscs_done, run->map->risc_count, progress->millions,
                              run->options->progress_context);
}

static void fill_request(struct run *run, struct launch_request *request) {
    const struct test_case *test_case = run->build->test_case;
    const cradle_options *options = run->options;
    if (run->map->program_index + 1 == test_case->programs->len)
        request->flags |= LAUNCH_LAST;
    request->seed = options->seed;
    request->waived = faults_waived(test_case);
    request->emit_dir = options->emit_dir;
    request->cancelled = &options->cancelled;
    budget_set(request, run->map, options);
    if (options->on_progress)
        launch_request_listen(request,
                              (struct listener){EVENT_BIT(EVENT_PROGRESS), hear_progress, run});
}

static bool launch_observed(struct run *run, struct guest *guest, struct launch_request *request,
                            const struct dumps *dumps, GError **error) {
    size_t begun = 0;
    for (; begun < run->observer_count; begun++) {
        const struct observer *observer = &run->observers[begun];
        if (observer->begin && !observer->begin(observer->context, run->map, request, error))
            break;
    }
    bool launched = begun == run->observer_count &&
                    launch_run(guest, run->map, request, dumps, &run->all_exited, error);
    while (begun-- > 0) {
        if (run->observers[begun].end)
            run->observers[begun].end(run->observers[begun].context);
    }
    return launched;
}

static bool launch_map(struct run *run, struct guest *guest, const struct dumps *dumps,
                       GError **error) {
    const cradle_options *options = run->options;
    g_auto(LaunchRequest) request;
    launch_request_init(&request);
    fill_request(run, &request);
    request.guest = guest;

    struct printer *printer = NULL;
    if (options->on_print) {
        printer = printer_new(run->map, options->on_print, options->print_context);
        launch_request_listen(&request, printer_listener(printer));
    }
    struct fault_reader *faults = fault_reader_new(run->map, run->report);
    if (run->sanitizer) {
        fault_reader_consult(faults, sanitizer_issue_finder(run->sanitizer));
        request.flags |= LAUNCH_LOG;
        launch_request_listen(&request, sanitizer_begin(run->sanitizer, run->map));
    }
    launch_request_listen(&request, fault_reader_listener(faults));

    bool launched = launch_observed(run, guest, &request, dumps, error);
    run->report->risc_count += run->map->risc_count;
    run->wants_callers |= fault_reader_wants_callers(faults);
    fault_reader_finish(faults);
    if (run->sanitizer)
        sanitizer_end(run->sanitizer);
    if (printer)
        printer_free(printer);
    return launched;
}

/* The guest is let go before the outputs are read, to keep the peak of memory low. */
static bool launch_all(struct run *run, const struct dumps *dumps, GError **error) {
    const GPtrArray *maps = run->build->maps;
    g_autoptr(Guest) guest = guest_new(run->build->test_case, error);
    run->all_exited = true;
    for (unsigned i = 0; guest && i < maps->len && run->all_exited; i++) {
        run->map = maps->pdata[i];
        if (!launch_map(run, guest, dumps, error))
            return false;
    }
    return guest != NULL;
}

static bool check_outputs(struct run *run, const struct dumps *dumps, GError **error) {
    for (unsigned i = 0; i < dumps->tensors->len; i++) {
        const struct tensor *tensor = dumps->tensors->pdata[i];
        const struct tensor_view view = dumps_view(dumps, i);
        if (output_is_checked(tensor) &&
            !output_check(tensor, &view, run->sanitizer, run->report, error))
            return false;
        for (size_t k = 0; k < run->observer_count; k++) {
            if (run->observers[k].see_output)
                run->observers[k].see_output(run->observers[k].context, tensor, &view);
        }
    }
    return true;
}

static bool passes_audit(const struct build *build, cradle_report *report) {
    bool passes = true;
    for (unsigned i = 0; i < build->maps->len; i++)
        passes &= audit_map(build->maps->pdata[i], build->test_case, report);
    return passes;
}

static bool wants_all_tensors(const struct run *run) {
    for (size_t i = 0; i < run->observer_count; i++) {
        if (run->observers[i].see_output)
            return true;
    }
    return run->options->out_dir || run->options->snapshot_dir;
}

static bool play(struct run *run, GError **error) {
    if (!passes_audit(run->build, run->report))
        return true;
    g_autoptr(Dumps) dumps =
        dumps_new(outputs_wanted(run->build->test_case, wants_all_tensors(run)), error);
    return dumps && launch_all(run, dumps, error) && dumps_open(dumps, error) &&
           (!run->all_exited || check_outputs(run, dumps, error)) &&
           outputs_save(dumps, run->options, error);
}

static void perform(struct run *run) {
    const struct test_case *test_case = run->build->test_case;
    GError *error = NULL;
    if (test_case->sanitize)
        run->sanitizer = sanitizer_new(test_case, run->options->strict, run->report);
    if (!play(run, &error))
        report_fail(run->report, error);
    if (run->sanitizer)
        sanitizer_free(run->sanitizer);
}

static bool ask_for_precision(void *context, const struct launch_map *map,
                              struct launch_request *request, GError **error) {
    (void)context, (void)map, (void)error;
    request->flags |= LAUNCH_PRECISE;
    return true;
}

static bool same_kinds(const GPtrArray *findings, const GPtrArray *others) {
    uint64_t kinds[2] = {0};
    for (unsigned i = 0; i < findings->len; i++)
        kinds[0] |= UINT64_C(1) << ((const struct finding *)findings->pdata[i])->kind;
    for (unsigned i = 0; i < others->len; i++)
        kinds[1] |= UINT64_C(1) << ((const struct finding *)others->pdata[i])->kind;
    return kinds[0] == kinds[1];
}

/*
 * A transfer is checked after its kernel has moved on, when its callers are no longer on the stack.
 * Runs repeat, so a second and slower one can catch them there.
 */
static void recover_callers(const struct run *first) {
    cradle_options quiet = *first->options;
    quiet.on_print = NULL;
    quiet.out_dir = quiet.snapshot_dir = quiet.emit_dir = NULL;
    const struct observer precise = {.begin = ask_for_precision};
    g_autoptr(cradle_report) report = report_new(first->report->case_path);
    perform(&(struct run){first->build, &quiet, &precise, 1, .report = report});
    if (report->error || !same_kinds(report->findings, first->report->findings))
        return;
    GPtrArray *with_callers = report->findings;
    report->findings = first->report->findings;
    first->report->findings = with_callers;
}

void run_build(const struct build *build, const cradle_options *options,
               const struct observer *observers, size_t observer_count, cradle_report *report) {
    struct run run = {build, options, observers, observer_count, .report = report};
    report->compiler_output = build_warnings(build);
    perform(&run);
    if (run.wants_callers && !report->error)
        recover_callers(&run);
    report_settle(report, build->test_case);
}
