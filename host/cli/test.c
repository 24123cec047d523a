/* `cradle test`: runs every case under the paths, and prints a line for each. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "host/analysis/stats/stats.h"
#include "host/base/text.h"
#include "host/cli/command.h"
#include "host/tools/baseline/baseline.h"
#include "host/tools/suite/precheck.h"
#include "host/tools/suite/results.h"

enum { WIDEST_PATH_COLUMN = 60 };

struct session {
    cradle_options *options;
    uint64_t jobs;
    uint64_t seeds;
    char *shard;
    char *junit_path;
    bool verbose;
    char *baseline_path;
    bool update;
    char *tolerance;

    struct guard *guard;
    struct baseline *baseline;
    int path_column;
};

#define AT(field) offsetof(struct session, field)

static const struct flag TEST_FLAGS[] = {
    {"jobs", 'j', FLAG_NUMBER, AT(jobs), "N", "cases at once; by default, one for each processor"},
    {"seeds", 0, FLAG_NUMBER, AT(seeds), "N", "run each case under N seeds, from --seed on"},
    {"shard", 0, FLAG_TEXT, AT(shard), "I/N", "run only the Ith of N shares of the cases"},
    {"junit", 0, FLAG_TEXT, AT(junit_path), "FILE", "write the results as JUnit XML"},
    {"baseline", 0, FLAG_TEXT, AT(baseline_path), "FILE", "fail if figures differ from the file's"},
    {"update", 0, FLAG_SWITCH, AT(update), NULL, "write the figures to the baseline instead"},
    {"tolerance", 0, FLAG_TEXT, AT(tolerance), "PERCENT",
     "how far a figure may move; 0 by default"},
    {"verbose", 'v', FLAG_SWITCH, AT(verbose), NULL, "show reports and prints of passes too"},
    {0},
};

static void print_verdict(enum cradle_status status) {
    const char *word = status == CRADLE_PASS ? "pass" : status == CRADLE_FAIL ? "FAIL" : "ERROR";
    if (wants_colour())
        printf("\033[%sm%-5s\033[0m", status == CRADLE_PASS ? "32" : "1;31", word);
    else
        printf("%-5s", word);
}

static void print_indented(const char *text) {
    while (*text) {
        int length = (int)strcspn(text, "\n");
        printf("%s%.*s\n", length ? "    " : "", length, text);
        text += length + (text[length] == '\n');
    }
}

static void print_details(const struct trial *trial, const struct session *session,
                          bool run_failed) {
    g_autofree char *report = cradle_report_text(trial->report, wants_colour());
    putchar('\n');
    print_indented(trial->prints->str);
    print_indented(report);
    if (run_failed) {
        g_autofree char *command = trial_command(trial, program_invocation_name, session->options);
        print_line("    To repeat it: %s", command);
    }
    putchar('\n');
}

static void print_replacements(const cradle_report *report) {
    for (unsigned i = 0; i < report->replacements.count; i++) {
        const struct replacement *entry = &report->replacements.items[i];
        print_line("      %s replaced by %s", entry->replaced_path, entry->path);
    }
}

static void print_trial(const struct trial *trial, const struct session *session, bool run_failed) {
    const cradle_report *report = trial->report;
    enum cradle_status status = cradle_report_status(report);
    g_autofree char *gist = trial_gist(trial);
    g_autofree char *path = printable(trial->path);
    print_verdict(status);
    printf(" %-*s %5.1f s  %s", session->path_column, path, trial->seconds, gist);
    if (session->seeds > 1 && status == CRADLE_PASS)
        printf(", %" PRIu64 " seeds", session->seeds);
    else if (session->seeds > 1)
        printf(", with seed %" PRIu64, trial->seed);
    putchar('\n');
    if (status != CRADLE_PASS || report->findings.count || stats_of(report) || session->verbose)
        print_details(trial, session, run_failed);
    else
        print_replacements(report);
    fflush(stdout);
}

static void finish_trial(struct trial *trial, void *context) {
    const struct session *session = context;
    bool run_failed = cradle_report_status(trial->report) != CRADLE_PASS;
    guard_add_inputs(session->guard, trial->report->sources);
    if (session->baseline)
        baseline_see(session->baseline, trial->report, session->options);
    if (!session->options->stats)
        report_set_section(trial->report, &STATS_SECTION, NULL);
    print_trial(trial, session, run_failed);
}

static int path_column(const struct suite *suite) {
    size_t widest = 0;
    for (unsigned i = 0; i < suite->trials->len; i++) {
        const struct trial *trial = suite->trials->pdata[i];
        widest = MAX(widest, strlen(trial->path));
    }
    return (int)MIN(widest, WIDEST_PATH_COLUMN);
}

static bool check_outputs(const struct session *session, GError **error) {
    struct guard *guard = session->guard;
    if (!session->update)
        guard_add_input(guard, session->baseline_path);
    return guard_check_file(guard, "baseline", session->update ? session->baseline_path : NULL,
                            FILE_BASELINE, error) &&
           guard_check_file(guard, "json", session->options->json_path, FILE_REPORT, error) &&
           guard_check_file(guard, "junit", session->junit_path, FILE_REPORT, error);
}

static bool run_suite(struct suite *suite, struct session *session, GError **error) {
    if (session->jobs == 0 || session->seeds == 0)
        return fail_input(error, "--%s must be at least 1", session->jobs ? "seeds" : "jobs");
    if (session->shard && !suite_keep_shard(suite, session->shard, error))
        return false;
    if (!suite_precheck(suite, session->options, session->guard, error) ||
        !check_outputs(session, error))
        return false;
    cradle_options_share_kernel_paths(session->options);
    for (unsigned i = 0; i < suite->skipped->len; i++)
        print_line("skip  %s (not a case)", (const char *)suite->skipped->pdata[i]);
    if (suite->trials->len == 0)
        printf("Shard %s is empty: there are fewer cases than shards.\n", session->shard);
    session->path_column = path_column(suite);
    cradle_options options = *session->options;
    if (session->baseline)
        options.stats = options.hash_tensors = true;
    struct suite_plan plan = {&options, session->jobs, session->seeds, finish_trial, session};
    suite_run(suite, &plan);
    return true;
}

static bool run_with_baseline(struct suite *suite, struct session *session, GError **error) {
    if (!session->baseline_path && (session->update || session->tolerance))
        return fail_input(error, "--%s needs --baseline", session->update ? "update" : "tolerance");
    if (!session->baseline_path)
        return run_suite(suite, session, error);
    g_autoptr(Baseline) baseline = session->baseline =
        baseline_open(session->baseline_path, session->update, session->tolerance, error);
    if (!baseline || !run_suite(suite, session, error))
        return false;
    g_autofree char *remarks = baseline_conclude(baseline, error);
    print_lines(remarks ?: "", "");
    return remarks != NULL;
}

static int print_tally(const struct suite *suite) {
    struct tally tally = suite_tally(suite);
    printf("%u passed, %u failed", tally.passed, tally.failed);
    if (tally.warnings > 0)
        printf(", %u warning%s", tally.warnings, plural(tally.warnings));
    putchar('\n');
    return (int)tally.worst;
}

/* Returns an exit status. Takes `text`. */
static int write_results(const struct session *session, const char *flag, const char *path,
                         char *text, const GError *suite_error) {
    g_autoptr(GError) error = NULL;
    fflush(stdout);
    bool written = guard_write_report(session->guard, flag, path, text, &error);
    g_free(text);
    bool told = !written && suite_error && g_str_equal(error->message, suite_error->message);
    return written || told ? CRADLE_PASS : complain(error);
}

static char *junit_of_error(const GError *error) {
    return suite_junit(NULL, error);
}

static int test(int argc, char **argv) {
    g_autoptr(cradle_options) options = cradle_options_new();
    g_autoptr(Guard) guard = guard_new();
    struct session session = {
        .options = options, .jobs = g_get_num_processors(), .seeds = 1, .guard = guard};
    const struct flag_group groups[] = {
        {TEST_FLAGS, &session}, {BUILD_FLAGS, options}, {RUN_FLAGS, options}, {0}};
    g_auto(Arguments) arguments = parse_arguments(&TEST_COMMAND, groups, 1, ANY_NUMBER, argc, argv);

    g_autoptr(GError) error = NULL;
    guard_add_inputs(guard, arguments.operands);
    g_autoptr(Suite) suite = suite_find(arguments.operands, &error);
    int status =
        suite && run_with_baseline(suite, &session, &error) ? print_tally(suite) : complain(error);
    int json_status =
        write_results(&session, "json", options->json_path, suite_json(suite, error), error);
    int junit_status =
        write_results(&session, "junit", session.junit_path, suite_junit(suite, error), error);
    flags_clear(TEST_FLAGS, &session);
    return MAX(status, MAX(json_status, junit_status));
}

const struct command TEST_COMMAND = {
    .name = "test",
    .operands = "PATH...",
    .summary = "Run every case under the paths, in parallel.",
    .examples = "  cradle test kernels\n"
                "  cradle test kernels --sanitize --seeds 20\n"
                "  cradle test kernels --baseline kernels/baseline --tolerance 0.5\n"
                "  cradle test cases --shard 2/4 --junit results.xml\n"
                "  cradle test cases --out tensors --trace traces   # folders, an entry per case\n",
    .results =
        (const struct result_format[]){{"json", report_of_error}, {"junit", junit_of_error}, {0}},
    .run = test,
};
