/* `cradle debug`: plans where to stop, starts or awaits gdb, and runs the case under it. */
#include <stdio.h>

#include "host/case/case_run.h"
#include "host/case/run.h"
#include "host/cli/command.h"
#include "host/cli/console.h"
#include "host/tools/debug/gdb_client.h"
#include "host/tools/debug/plan.h"
#include "host/tools/debug/session.h"

struct debug_command {
    struct debug_options chosen;
    bool show_hal;
    struct gdb_client gdb;
    struct debug_session session;
};

#define AT(field) offsetof(struct debug_command, field)

static const struct flag DEBUG_FLAGS[] = {
    {"core", 0, FLAG_TEXT, AT(chosen.core), "X,Y", "the logical core to stop on"},
    {"risc", 0, FLAG_TEXT, AT(chosen.risc), "NAME", RISC_CHOICES},
    {"program", 0, FLAG_ORDINAL, AT(chosen.program), "N", "which of the case's programs, from 1"},
    {"finding", 0, FLAG_ORDINAL, AT(chosen.finding), "N", "stop at that finding of 'cradle run'"},
    {"optimized", 0, FLAG_SWITCH, AT(chosen.optimized), NULL, "step the images that 'run' uses"},
    {"show-hal", 0, FLAG_SWITCH, AT(show_hal), NULL, "let gdb step into the HAL, and break in it"},
    {"listen", 0, FLAG_SWITCH, AT(gdb.listen), NULL, "wait for another gdb, on a private socket"},
    {"port", 0, FLAG_ORDINAL, AT(gdb.port), "N", "listen on this loopback port instead"},
    {"gdb", 0, FLAG_TEXT, AT(gdb.name), "PROGRAM", "another gdb that knows RISC-V"},
    {0},
};

/* An editor shows its gdb's output, and maybe not this terminal. */
static void show_print(const char *line, void *context) {
    struct debug_command *command = context;
    g_autofree char *text = g_strconcat(line, "\n", NULL);
    fputs(text, stdout);
    fflush(stdout);
    if (!command->gdb.path)
        server_send_text(&command->session.server, text);
}

/* Each stop in gdb disturbs the counts, so what is measured gets a run of its own. */
static bool measure_without_gdb(const struct case_run *run, GError **error) {
    const cradle_options *options = run->options;
    if (!options->stats && !options_estimate(options) && !options->trace_path)
        return true;
    puts("Measuring first, without gdb, on the images that 'cradle run' uses.");
    fflush(stdout);
    g_autoptr(cradle_report) measured =
        case_execute_quietly(run->test_case, run->build, options, NULL);
    if (measured->error) {
        g_propagate_error(error, g_error_copy(measured->error));
        return false;
    }
    report_take_sections(run->report, measured);
    return true;
}

/* The sanitizer reads polls and copies from optimized code, so its verdict comes from that. */
static void judge_optimized(const struct case_run *run, const cradle_options *options) {
    g_autoptr(cradle_report) optimized =
        case_execute_quietly(run->test_case, run->build, options, NULL);
    if (!optimized->error)
        report_replace_kinds(run->report, optimized, finding_kind_needs_sanitizer);
}

static bool debug_case(struct debug_command *command, const struct case_run *run, GError **error) {
    g_auto(DebugPlan) plan = {0};
    cradle_options unmeasured = *run->options;
    unmeasured.stats = unmeasured.estimate = false;
    unmeasured.trace_path = unmeasured.html_path = NULL;
    if (!gdb_client_prepare(&command->gdb, error) ||
        !plan_make(&plan, run->test_case, &unmeasured, &command->chosen, error) ||
        !measure_without_gdb(run, error))
        return false;
    command->session = (struct debug_session){.goal = &plan.goal,
                                              .show_hal = command->show_hal,
                                              .connect = gdb_client_connect,
                                              .connect_context = &command->gdb};
    const struct observer observer = session_observer(&command->session);
    case_execute(run->test_case, plan.build, &unmeasured, &observer, run->report);
    if (plan.build->recipe.debug && run->test_case->sanitize && !run->report->error)
        judge_optimized(run, &unmeasured);
    return true;
}

/* To quit early is no failure, unless a fault has shown or gdb's own commands went wrong. */
static int finish_session(struct debug_command *command, const cradle_report *report) {
    struct debug_session *session = &command->session;
    bool was_quit = session_was_quit(session);
    int status = was_quit ? CRADLE_PASS : console_finish(&(struct console){0}, report);
    fflush(stdout);
    server_send_exit(&session->server, status);
    bool gdb_succeeded = gdb_client_finish(&command->gdb);
    if (was_quit)
        return session->failed ? CRADLE_FAIL : gdb_succeeded ? CRADLE_PASS : CRADLE_BAD_INPUT;
    return status;
}

static int debug(int argc, char **argv) {
    g_autoptr(cradle_options) options = cradle_options_new();
    struct debug_command command = {.gdb = GDB_CLIENT_INIT};
    const struct flag_group groups[] = {
        {DEBUG_FLAGS, &command}, {RUN_FLAGS, options}, {BUILD_FLAGS, options}, {0}};
    g_auto(Arguments) arguments = command_parse(&DEBUG_COMMAND, groups, 1, 1, argc, argv);
    command.gdb.words = arguments.rest;
    cradle_options_on_print(options, show_print, &command);

    struct case_run run;
    GError *error = NULL;
    if (case_run_open(&run, arguments.operands->pdata[0], options) &&
        !debug_case(&command, &run, &error))
        report_fail(run.report, error);
    g_autoptr(cradle_report) report = case_run_close(&run);
    int status = finish_session(&command, report);
    session_clear(&command.session);
    gdb_client_clear(&command.gdb);
    flags_clear(DEBUG_FLAGS, &command);
    return status;
}

const struct command DEBUG_COMMAND = {
    .name = "debug",
    .operands = "CASE [-- GDB_ARG...]",
    .summary = "Open gdb on one RISC of a case, or at one of its findings.",
    .examples = "  cradle debug case.yaml --core 3,2 --risc ncrisc\n"
                "  cradle debug case.yaml --finding 1\n"
                "  cradle debug case.yaml -- -batch -ex 'break 12' -ex continue -ex 'cradle cbs'\n",
    .passes_words_on = true,
    .run = debug,
};
