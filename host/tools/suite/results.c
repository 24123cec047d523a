#include "host/tools/suite/results.h"

#include <inttypes.h>
#include <string.h>

#include "host/base/json.h"
#include "host/base/text.h"
#include "host/model/program/kernel_path.h"

struct suite_totals suite_totals(const struct suite *suite) {
    struct suite_totals totals = {0};
    FOR_EACH (item, suite->cases) {
        enum cradle_status status = cradle_report_status(item->report);
        totals.passed += status == CRADLE_PASS;
        totals.failed += status != CRADLE_PASS;
        totals.warnings += report_warning_count(item->report);
        totals.worst = MAX(totals.worst, status);
    }
    return totals;
}

static void list_kinds(GString *text, const cradle_report *report) {
    bool listed[KIND_COUNT] = {0};
    FOR_EACH (finding, report->findings) {
        if (!listed[finding->kind])
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", KIND_NAMES[finding->kind]);
        listed[finding->kind] = true;
    }
}

char *suite_case_summary(const struct suite_case *item) {
    const cradle_report *report = item->report;
    enum cradle_status status = cradle_report_status(report);
    if (status > CRADLE_FAIL)
        return g_strdup(status == CRADLE_BAD_INPUT ? "bad input" : "could not run");
    GString *text = g_string_new(NULL);
    if (status == CRADLE_PASS) {
        unsigned checked = report->checked->len;
        g_string_printf(text, "%u RISC%s, ", report->risc_count, text_plural(report->risc_count));
        if (checked == 0)
            g_string_append(text, "no tensor compared");
        else
            g_string_append_printf(text, "%u tensor%s right", checked, text_plural(checked));
    }
    list_kinds(text, report);
    return g_string_free(text, FALSE);
}

static void append_flags(GString *command, const struct flag *flags, const void *target) {
    g_autoptr(GPtrArray) words = flags_to_words(flags, target);
    for (unsigned i = 0; i < words->len; i++)
        text_append_shell_word(command, words->pdata[i]);
}

char *suite_case_command(const struct suite_case *item, const char *program,
                         const cradle_options *options) {
    g_autoptr(GPtrArray) used = kernel_path_used(options->kernel_paths, item->report->sources);
    cradle_options again = suite_case_options(item, options);
    if (item->report->sources->len > 0) /* a folder that serves only other cases is an error */
        again.kernel_paths = used;
    again.seed = item->seed;
    again.out_dir = again.emit_dir = again.json_path = again.trace_path = again.html_path = NULL;
    GString *command = g_string_new(NULL);
    text_append_shell_word(command, program);
    text_append_shell_word(command, "run");
    text_append_shell_word(command, item->path);
    append_flags(command, BUILD_FLAGS, &again);
    append_flags(command, RUN_FLAGS, &again);
    return g_string_free(command, FALSE);
}

static json_t *overrides_json(struct override_list overrides) {
    json_t *object = json_object();
    FOR_EACH (override, overrides)
        json_object_set_new(object, override.name, json_integer(override.value));
    return object;
}

/* The seed is a string, since JSON's numbers do not hold 64 bits. */
static json_t *case_json(const struct suite_case *item) {
    g_autofree char *seed = g_strdup_printf("%" PRIu64, item->seed);
    g_autofree char *report = cradle_report_json(item->report);
    return json_pack("{so so so ss so}", "name", json_of_text(item->name), "path",
                     json_of_text(item->path), "set", overrides_json(item->overrides), "seed", seed,
                     "report", json_loads(report, JSON_ALLOW_NUL, NULL));
}

char *suite_json(const struct suite *suite, const GError *error) {
    struct suite_totals totals =
        error ? (struct suite_totals){.worst = error_status(error)} : suite_totals(suite);
    json_t *cases = json_array();
    for (unsigned i = 0; !error && i < suite->cases.count; i++)
        json_array_append_new(cases, case_json(suite->cases.items[i]));
    const char *status = totals.worst == CRADLE_PASS   ? "pass"
                         : totals.worst == CRADLE_FAIL ? "fail"
                                                       : "error";
    return json_text(json_pack("{si ss so* si si si so}", "version", 1, "status", status, "error",
                               error ? json_of_text(error->message) : NULL, "passed", totals.passed,
                               "failed", totals.failed, "warnings", totals.warnings, "cases",
                               cases));
}
