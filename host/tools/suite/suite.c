/* Cutting a suite into shards, and running its cases in several threads. */
#include "host/tools/suite/suite.h"

#include <string.h>

#include "host/base/numbers.h"
#include "host/base/parallel.h"

/* A kernel may print without end. What it printed last says most about its failure. */
#define KEPT_PRINT_BYTES (64 * KIB)

void trial_free(struct trial *trial) {
    g_clear_pointer(&trial->report, cradle_report_free);
    g_string_free(trial->prints, TRUE);
    g_free(trial->name);
    g_free(trial->path);
    g_free(trial);
}

void suite_free(struct suite *suite) {
    g_ptr_array_unref(suite->trials);
    g_ptr_array_unref(suite->other_shards);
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
    for (unsigned i = suite->trials->len; i-- > 0;) {
        if (i % count != index - 1)
            g_ptr_array_add(suite->other_shards, g_ptr_array_steal_index(suite->trials, i));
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

static char *own_place(const char *folder, const struct trial *trial, const char *suffix) {
    g_autofree char *path = folder ? g_strconcat(folder, "/", trial->name, suffix, NULL) : NULL;
    return (char *)g_intern_string(path);
}

cradle_options trial_options(const struct trial *trial, const cradle_options *of_suite) {
    cradle_options options = *of_suite;
    options.out_dir = own_place(of_suite->out_dir, trial, "");
    options.emit_dir = own_place(of_suite->emit_dir, trial, "");
    options.trace_path = own_place(of_suite->trace_path, trial, ".trace.json");
    options.json_path = NULL;
    return options;
}

/* A warning may show under one seed alone, so the first run that has one is kept over later passes.
 */
static void run_seeds(struct trial *trial, const struct suite_plan *plan) {
    cradle_options options = trial_options(trial, plan->options);
    for (uint64_t i = 0; i < plan->seeds; i++, options.seed++) {
        g_autoptr(GString) prints = g_string_new(NULL);
        cradle_options_on_print(&options, keep_print, prints);
        g_autoptr(cradle_report) report = cradle_run(trial->path, &options);
        bool failed = cradle_report_status(report) != CRADLE_PASS;
        if (!failed && trial->report && report_warning_count(trial->report) > 0)
            continue;
        cradle_report_free(trial->report);
        trial->report = g_steal_pointer(&report);
        trial->seed = options.seed;
        g_string_assign(trial->prints, prints->str);
        if (failed)
            break;
    }
}

struct suite_job {
    GPtrArray *trials;
    const struct suite_plan *plan;
};

static void run_trial(size_t index, void *context) {
    const struct suite_job *job = context;
    struct trial *trial = job->trials->pdata[index];
    g_autoptr(GTimer) timer = g_timer_new();
    run_seeds(trial, job->plan);
    trial->seconds = g_timer_elapsed(timer, NULL);
}

static void announce_trial(size_t index, void *context) {
    const struct suite_job *job = context;
    job->plan->on_done(job->trials->pdata[index], job->plan->context);
}

void suite_run(struct suite *suite, const struct suite_plan *plan) {
    struct suite_job job = {suite->trials, plan};
    parallel_run(
        &(struct parallel_job){suite->trials->len, plan->jobs, run_trial, announce_trial, &job});
}
