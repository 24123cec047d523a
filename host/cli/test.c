/* `cradle test`: runs every case under the paths, and prints a line for each. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "host/analysis/baseline/baseline.h"
#include "host/analysis/estimate/estimate.h"
#include "host/analysis/stats/stats.h"
#include "host/base/output.h"
#include "host/base/text.h"
#include "host/cli/command.h"
#include "host/tools/coverage/coverage.h"
#include "host/tools/suite/estimates.h"
#include "host/tools/suite/precheck.h"
#include "host/tools/suite/results.h"

enum { WIDEST_PATH_COLUMN = 60 };

struct test_command {
    cradle_options *options;
    uint64_t jobs;
    uint64_t seeds;
    char *shard;
    char *junit_path;
    char *coverage_path;
    bool verbose;
    char *baseline_path;
    bool update;
    char *tolerance;

    struct guard *guard;
    struct baseline *baseline;
    int path_column;
};

#define AT(field) offsetof(struct test_command, field)

static const struct flag TEST_FLAGS[] = {
    {"jobs", 'j', FLAG_NUMBER, AT(jobs), "N", "cases at once; by default, one for each processor"},
    {"seeds", 0, FLAG_NUMBER, AT(seeds), "N", "run each case under N seeds, from --seed on"},
    {"shard", 0, FLAG_TEXT, AT(shard), "I/N", "run only the Ith of N shares of the cases"},
    {"junit", 0, FLAG_TEXT, AT(junit_path), "FILE", "write the results as JUnit XML"},
    {"coverage", 0, FLAG_TEXT, AT(coverage_path), "FILE",
     "write which lines ran, in lcov's format"},
    {"baseline", 0, FLAG_TEXT, AT(baseline_path), "FILE", "fail if figures differ from the file's"},
    {"update", 0, FLAG_SWITCH, AT(update), NULL, "write the figures to the baseline instead"},
    {"tolerance", 0, FLAG_TEXT, AT(tolerance), "PERCENT",
     "how far a figure may move; 0 by default"},
    {"verbose", 'v', FLAG_SWITCH, AT(verbose), NULL, "show reports and prints of passes too"},
    {0},
};

static void print_verdict(enum cradle_status status) {
    const char *word = status == CRADLE_PASS ? "pass" : status == CRADLE_FAIL ? "FAIL" : "ERROR";
    if (command_wants_colour())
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

static void print_details(const struct suite_case *item, const struct test_command *command,
                          bool run_failed) {
    g_autofree char *report = cradle_report_text(item->report, command_wants_colour());
    putchar('\n');
    print_indented(item->prints->str);
    print_indented(report);
    if (run_failed) {
        g_autofree char *repeat =
            suite_case_command(item, program_invocation_name, command->options);
        command_print_line("    To repeat it: %s", repeat);
    }
    putchar('\n');
}

static void print_replacements(const cradle_report *report) {
    for (unsigned i = 0; i < report->replacements.count; i++) {
        const struct replacement *entry = &report->replacements.items[i];
        command_print_line("      %s replaced by %s", entry->replaced_path, entry->path);
    }
}

static void print_case(const struct suite_case *item, const struct test_command *command,
                       bool run_failed) {
    const cradle_report *report = item->report;
    enum cradle_status status = cradle_report_status(report);
    g_autofree char *summary = suite_case_summary(item);
    g_autofree char *title = g_strconcat(item->path, item->variant, NULL);
    g_autofree char *path = text_printable(title);
    print_verdict(status);
    printf(" %-*s %5.1f s  %s", command->path_column, path, item->seconds, summary);
    if (command->seeds > 1 && status == CRADLE_PASS)
        printf(", %" PRIu64 " seeds", command->seeds);
    else if (command->seeds > 1)
        printf(", with seed %" PRIu64, item->seed);
    putchar('\n');
    if (status != CRADLE_PASS || report->findings.count || stats_of(report) || command->verbose)
        print_details(item, command, run_failed);
    else
        print_replacements(report);
    fflush(stdout);
}

static void finish_case(struct suite_case *item, void *context) {
    const struct test_command *command = context;
    bool run_failed = cradle_report_status(item->report) != CRADLE_PASS;
    guard_add_inputs(command->guard, item->report->sources);
    if (command->baseline)
        baseline_add_report(command->baseline, item->report, item->variant);
    if (!command->options->stats)
        report_set_section(item->report, &STATS_SECTION, NULL);
    if (!options_estimate(command->options))
        report_set_section(item->report, &ESTIMATE_SECTION, NULL);
    print_case(item, command, run_failed);
}

static int path_column(const struct suite *suite) {
    size_t widest = 0;
    FOR_EACH (item, suite->cases) {
        widest = MAX(widest, strlen(item->path) + strlen(item->variant));
    }
    return (int)MIN(widest, WIDEST_PATH_COLUMN);
}

static bool check_outputs(const struct test_command *command, GError **error) {
    struct guard *guard = command->guard;
    if (!command->update)
        guard_add_input(guard, command->baseline_path);
    return guard_check_file(guard, "baseline", command->update ? command->baseline_path : NULL,
                            FILE_BASELINE, error) &&
           guard_check_file(guard, "json", command->options->json_path, FILE_REPORT, error) &&
           guard_check_file(guard, "junit", command->junit_path, FILE_REPORT, error) &&
           guard_check_file(guard, "coverage", command->coverage_path, FILE_OTHER, error);
}

static void print_coverage_errors(const struct suite *suite) {
    FOR_EACH (item, suite->cases) {
        if (!item->coverage_error)
            continue;
        command_print_line("%s%s: warning: the coverage may lack lines that this case ran",
                           item->path, item->variant);
        command_print_lines(item->coverage_error->message, "    ");
    }
}

/* The kernels' headers are known only now, and so is whether the file is one of them. */
static bool finish_coverage(const struct suite *suite, const struct test_command *command,
                            struct coverage *coverage, GError **error) {
    coverage_finish(coverage);
    print_coverage_errors(suite);
    g_autofree char *summary = coverage_summary(coverage);
    g_autofree char *text = coverage_lcov(coverage);
    fputs(summary, stdout);
    fflush(stdout);
    return guard_check_file(command->guard, "coverage", command->coverage_path, FILE_OTHER,
                            error) &&
           output_write(command->coverage_path, text, strlen(text), error);
}

static bool run_suite(struct suite *suite, struct test_command *command, GError **error) {
    if (command->jobs == 0 || command->seeds == 0)
        return fail_input(error, "--%s must be at least 1", command->jobs ? "seeds" : "jobs");
    if (!suite_make_variants(suite, command->options->set, error) ||
        (command->shard && !suite_keep_shard(suite, command->shard, error)))
        return false;
    if (!suite_precheck(suite, command->options, command->guard, error) ||
        !check_outputs(command, error))
        return false;
    cradle_options_share_kernel_paths(command->options);
    for (unsigned i = 0; i < suite->skipped->len; i++)
        command_print_line("skip  %s (not a case)", (const char *)suite->skipped->pdata[i]);
    if (suite->cases.count == 0)
        printf("Shard %s is empty: there are fewer cases than shards.\n", command->shard);
    command->path_column = path_column(suite);
    cradle_options options = *command->options;
    if (command->baseline) {
        options.stats = options.hash_tensors = true;
        options.estimate |= baseline_has_estimates(command->baseline);
    }
    g_autoptr(Coverage) coverage = command->coverage_path ? coverage_new() : NULL;
    struct suite_plan plan = {&options, command->jobs, command->seeds,
                              coverage, finish_case,   command};
    suite_run(suite, &plan);
    g_autofree char *estimates = suite_estimates_text(suite);
    if (*estimates)
        printf("\n%s", estimates);
    return !coverage || finish_coverage(suite, command, coverage, error);
}

static bool run_with_baseline(struct suite *suite, struct test_command *command, GError **error) {
    if (!command->baseline_path && (command->update || command->tolerance))
        return fail_input(error, "--%s needs --baseline", command->update ? "update" : "tolerance");
    if (!command->baseline_path)
        return run_suite(suite, command, error);
    g_autoptr(Baseline) baseline = command->baseline =
        baseline_open(command->baseline_path, command->update, command->tolerance, error);
    if (!baseline || !run_suite(suite, command, error))
        return false;
    g_autofree char *remarks = baseline_finish(baseline, error);
    command_print_lines(remarks ?: "", "");
    return remarks != NULL;
}

static int print_totals(const struct suite *suite) {
    struct suite_totals totals = suite_totals(suite);
    printf("%u passed, %u failed", totals.passed, totals.failed);
    if (totals.warnings > 0)
        printf(", %u warning%s", totals.warnings, text_plural(totals.warnings));
    putchar('\n');
    return (int)totals.worst;
}

/* Returns an exit status. Takes `text`. */
static int write_results(const struct test_command *command, const char *flag, const char *path,
                         char *text, const GError *suite_error) {
    g_autoptr(GError) error = NULL;
    fflush(stdout);
    bool written = guard_write_report(command->guard, flag, path, text, &error);
    g_free(text);
    bool already_printed =
        !written && suite_error && g_str_equal(error->message, suite_error->message);
    return written || already_printed ? CRADLE_PASS : command_print_error(error);
}

static char *junit_of_error(const GError *error) {
    return suite_junit(NULL, error);
}

static int test(int argc, char **argv) {
    g_autoptr(cradle_options) options = cradle_options_new();
    g_autoptr(Guard) guard = guard_new();
    struct test_command command = {
        .options = options, .jobs = g_get_num_processors(), .seeds = 1, .guard = guard};
    const struct flag_group groups[] = {
        {TEST_FLAGS, &command}, {BUILD_FLAGS, options}, {RUN_FLAGS, options}, {0}};
    g_auto(Arguments) arguments = command_parse(&TEST_COMMAND, groups, 1, ANY_NUMBER, argc, argv);

    g_autoptr(GError) error = NULL;
    guard_add_inputs(guard, arguments.operands);
    g_autoptr(Suite) suite = suite_find(arguments.operands, &error);
    int status = suite && run_with_baseline(suite, &command, &error) ? print_totals(suite)
                                                                     : command_print_error(error);
    int json_status =
        write_results(&command, "json", options->json_path, suite_json(suite, error), error);
    int junit_status =
        write_results(&command, "junit", command.junit_path, suite_junit(suite, error), error);
    flags_clear(TEST_FLAGS, &command);
    return MAX(status, MAX(json_status, junit_status));
}

const struct command TEST_COMMAND = {
    .name = "test",
    .operands = "PATH...",
    .summary = "Run every case under the paths, in parallel.",
    .examples = "  cradle test kernels\n"
                "  cradle test kernels --seeds 20\n"
                "  cradle test kernels/copy --set DEPTH=1,2,4 --set HEIGHT=32,96\n"
                "  cradle test kernels/copy --set DEPTH=1,2,4 --estimate\n"
                "  cradle test kernels --baseline kernels/baseline --tolerance 0.5\n"
                "  cradle test cases --shard 2/4 --junit results.xml\n"
                "  cradle test cases --coverage lines.info   # for genhtml\n"
                "  cradle test cases --out tensors --trace traces --html pages   # folders\n",
    .results = (const struct result_format[]){{"json", command_report_of_error},
                                              {"junit", junit_of_error},
                                              {0}},
    .run = test,
};
