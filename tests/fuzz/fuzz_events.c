/*
 * Any bytes from the guest give a report or an error, through every listener of a sanitized run.
 * They are read against events.yaml, whose real run is saved in $FUZZ_CORPUS as the seed.
 */
#include <stdlib.h>

#include "host/analysis/faults/faults.h"
#include "host/analysis/print/printer.h"
#include "host/analysis/sanitize/sanitizer.h"
#include "host/case/run.h"
#include "host/launch/stream.h"
#include "tests/fuzz/fuzz.h"

static const char CASE[] = "tests/fuzz/events.yaml";
static const struct test_case *test_case;
static struct build *build;
static struct guest *guest;

static void record(void *seed, const struct event *event, uint64_t index G_GNUC_UNUSED) {
    g_byte_array_append(seed, (const uint8_t *)event, event->words * sizeof(uint32_t));
}

static bool start_recording(void *seed, const struct launch_map *map G_GNUC_UNUSED,
                            struct launch_request *request, GError **error G_GNUC_UNUSED) {
    launch_request_listen(request, (struct listener){UINT32_MAX, record, seed});
    return true;
}

static void save_seed(const cradle_options *options, const char *folder) {
    g_autoptr(GByteArray) seed = g_byte_array_new();
    g_autoptr(cradle_report) report = report_new(CASE);
    case_execute(test_case, build, options,
                 &(struct observer){.begin = start_recording, .context = seed}, report);
    g_assert_no_error(report->error);
    g_autofree char *path = g_build_filename(folder, "real-run", NULL);
    g_assert_true(g_file_set_contents(path, (const char *)seed->data, seed->len, NULL));
}

int LLVMFuzzerInitialize(int *argc G_GNUC_UNUSED, char ***argv G_GNUC_UNUSED) {
    g_autoptr(cradle_options) options = cradle_options_new();
    options->sanitize = true;
    GError *error = NULL;
    test_case = case_load(CASE, options, &error);
    g_assert_no_error(error);
    build = case_build(test_case, options, false, &error);
    g_assert_no_error(error);
    guest = guest_new(&test_case->chip, &error);
    g_assert_no_error(error);
    if (getenv("FUZZ_CORPUS"))
        save_seed(options, getenv("FUZZ_CORPUS"));
    return 0;
}

static void ignore_line(const char *line G_GNUC_UNUSED, void *context G_GNUC_UNUSED) {}

/* In two pieces, as a pipe may cut them. */
static bool feed(struct stream *stream, const uint8_t *bytes, size_t size, GError **error) {
    return stream_feed(stream, bytes, size / 3, error) &&
           stream_feed(stream, bytes + size / 3, size - size / 3, error) &&
           stream_finish(stream, error);
}

static struct sanitizer *sanitizer_of_case(void) {
    struct sanitizer *sanitizer = sanitizer_new(guest);
    FOR_EACH (entry, test_case->tensors) {
        bool has_data = entry->initial.elements.kind != VALUES_NONE;
        sanitizer_set_written(
            sanitizer, entry->tensor,
            &(struct written){.kind = has_data ? WRITTEN_PAGES : WRITTEN_NOTHING});
    }
    return sanitizer;
}

static void play(const uint8_t *bytes, size_t size, cradle_report *report) {
    const struct launch_map *map = build->maps.items[0];
    struct sanitizer *sanitizer = sanitizer_of_case();
    struct print_analysis prints = {.handler = ignore_line};
    struct fault_analysis faults = {.report = report, .finder = sanitizer_issue_finder(sanitizer)};
    const struct observer observers[] = {print_observer(&prints),
                                         sanitizer_observer(sanitizer, true, report),
                                         faults_observer(&faults)};
    g_auto(LaunchRequest) request = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(observers); i++)
        g_assert_true(observers[i].begin(observers[i].context, map, &request, NULL));

    g_autoptr(Stream) stream = stream_new(map, request.listeners);
    GError *error = NULL;
    if (!feed(stream, bytes, size, &error))
        report_fail(report, error);
    for (size_t i = G_N_ELEMENTS(observers); i-- > 0;) {
        if (observers[i].end)
            observers[i].end(observers[i].context);
    }
    FOR_EACH (tensor, map->tensors)
        sanitizer_check_tensor(sanitizer, tensor, report);
    sanitizer_free(sanitizer);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    g_autoptr(cradle_report) report = report_new(CASE);
    play(bytes, size, report);
    report_apply_patterns(report, test_case->expected_findings, test_case->waivers);
    cradle_free(cradle_report_text(report, true));
    char *json = cradle_report_json(report);
    g_assert_true(json && g_utf8_validate(json, -1, NULL));
    cradle_free(json);
    return 0;
}
