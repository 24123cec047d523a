/* Cutting a suite into shards, and running its cases in several threads. */
#include "host/tools/suite/suite.h"

#include <string.h>

#include "host/base/numbers.h"
#include "host/base/parallel.h"
#include "host/tools/coverage/coverage.h"

/* A kernel may print without end. What it printed last says most about its failure. */
#define KEPT_PRINT_BYTES (64 * KIB)

struct suite_case *suite_case_new(const char *path, char *name) {
    struct suite_case *item = g_new0(struct suite_case, 1);
    item->path = g_strdup(path);
    item->name = name;
    item->variant = "";
    item->set_flags = g_ptr_array_new_with_free_func(g_free);
    item->prints = g_string_new(NULL);
    return item;
}

void suite_case_free(struct suite_case *item) {
    list_clear(&item->overrides);
    g_clear_error(&item->coverage_error);
    g_ptr_array_unref(item->set_flags);
    g_clear_pointer(&item->report, cradle_report_free);
    g_string_free(item->prints, TRUE);
    g_free(item->name);
    g_free(item->path);
    g_free(item);
}

void suite_free(struct suite *suite) {
    list_clear_with(&suite->cases, suite_case_free);
    list_clear_with(&suite->other_shards, suite_case_free);
    g_ptr_array_unref(suite->skipped);
    g_free(suite);
}

bool suite_keep_shard(struct suite *suite, const char *shard, GError **error) {
    g_auto(GStrv) parts = g_strsplit(shard, "/", 2);
    guint64 index = 0;
    guint64 count = 0;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, UINT32_MAX, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, NULL))
        return fail_input(error, "--shard takes I/N with I from 1 to N, not '%s'", shard);
    for (unsigned i = suite->cases.count; i-- > 0;) {
        if (i % count == index - 1)
            continue;
        list_add(&suite->other_shards, suite->cases.items[i]);
        list_remove(&suite->cases, i);
    }
    return true;
}

static void keep_print(const char *line, void *context) {
    GString *prints = context;
    if (prints->len > 2 * KEPT_PRINT_BYTES) {
        const char *cut = strchr(prints->str + prints->len - KEPT_PRINT_BYTES, '\n');
        g_string_erase(prints, 0, cut - prints->str);
        g_string_prepend(prints, "(earlier lines are left out; cradle run shows them all)");
    }
    g_string_append_printf(prints, "%s\n", line);
}

static char *output_path(const char *folder, const struct suite_case *item, const char *suffix) {
    g_autofree char *path = folder ? g_strconcat(folder, "/", item->name, suffix, NULL) : NULL;
    return (char *)g_intern_string(path);
}

cradle_options suite_case_options(const struct suite_case *item, const cradle_options *of_suite) {
    cradle_options options = *of_suite;
    options.set = item->set_flags;
    options.out_dir = output_path(of_suite->out_dir, item, "");
    options.emit_dir = output_path(of_suite->emit_dir, item, "");
    options.trace_path = output_path(of_suite->trace_path, item, ".trace.json");
    options.html_path = output_path(of_suite->html_path, item, ".html");
    options.json_path = NULL;
    return options;
}

/* A case that could not run has no lines, and already fails the suite. */
static void add_coverage(struct suite_case *item, struct coverage *coverage,
                         const cradle_options *options, const cradle_report *report) {
    if (!coverage || report->error || item->coverage_error)
        return;
    if (g_file_test(item->path, G_FILE_TEST_IS_REGULAR))
        coverage_add_run(coverage, report, options, &item->coverage_error);
    else
        fail_input(&item->coverage_error, "it is not a regular file, so it cannot be read again");
}

/* A warning may show under one seed alone, so later passes do not replace its run. */
static void run_seeds(struct suite_case *item, const struct suite_plan *plan) {
    cradle_options options = suite_case_options(item, plan->options);
    for (uint64_t i = 0; i < plan->seeds; i++, options.seed++) {
        g_autoptr(GString) prints = g_string_new(NULL);
        cradle_options_on_print(&options, keep_print, prints);
        g_autoptr(cradle_report) report = cradle_run(item->path, &options);
        add_coverage(item, plan->coverage, &options, report);
        bool failed = cradle_report_status(report) != CRADLE_PASS;
        if (!failed && item->report && report_warning_count(item->report) > 0)
            continue;
        cradle_report_free(item->report);
        item->report = g_steal_pointer(&report);
        item->seed = options.seed;
        g_string_assign(item->prints, prints->str);
        if (failed)
            break;
    }
}

struct suite_job {
    struct suite_case_list cases;
    const struct suite_plan *plan;
};

static void run_case(size_t index, void *context) {
    const struct suite_job *job = context;
    struct suite_case *item = job->cases.items[index];
    g_autoptr(GTimer) timer = g_timer_new();
    run_seeds(item, job->plan);
    item->seconds = g_timer_elapsed(timer, NULL);
}

static void report_case(size_t index, void *context) {
    const struct suite_job *job = context;
    job->plan->on_done(job->cases.items[index], job->plan->context);
}

void suite_run(struct suite *suite, const struct suite_plan *plan) {
    struct suite_job job = {suite->cases, plan};
    parallel_run(
        &(struct parallel_job){suite->cases.count, plan->jobs, run_case, report_case, &job});
}
