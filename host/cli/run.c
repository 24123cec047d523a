/* `cradle run`: runs one case, and prints its report. */
#include "host/cli/command.h"
#include "host/cli/console.h"
#include "host/report/report.h"

static int run(int argc, char **argv) {
    g_autoptr(cradle_options) options = cradle_options_new();
    const struct flag_group groups[] = {{RUN_FLAGS, options}, {BUILD_FLAGS, options}, {0}};
    g_auto(Arguments) arguments = command_parse(&RUN_COMMAND, groups, 1, 1, argc, argv);
    struct console console;
    console_attach(&console, options);
    g_autoptr(cradle_report) report = cradle_run(arguments.operands->pdata[0], options);
    return console_finish(&console, report);
}

const struct command RUN_COMMAND = {
    .name = "run",
    .operands = "CASE",
    .summary = "Build a case's kernels, run them, and check what they did.",
    .examples = "  cradle run case.yaml\n"
                "  cradle run case.yaml --seed 7\n"
                "  cradle run case.yaml --estimate\n"
                "  cradle run case.yaml --set M=64,N=96 --grid 13x10\n"
                "  cradle run case.yaml --device n150 -D FAST=1 --out results\n",
    .run = run,
};
