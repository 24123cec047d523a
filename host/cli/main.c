/* The `cradle` command: picks the subcommand. */
#include <stdio.h>

#include "host/base/text.h"
#include "host/cli/command.h"
#include "host/cli/streams.h"

static const struct command *const COMMANDS[] = {
    &RUN_COMMAND,    &TEST_COMMAND,    &COMPILE_COMMAND, &DEBUG_COMMAND,
    &DISASM_COMMAND, &PROFILE_COMMAND, &NEW_COMMAND,     &DOCTOR_COMMAND,
};

static void print_overview(FILE *stream) {
    fputs("Cradle runs Tenstorrent kernels under QEMU, with no card.\n\n"
          "Usage: cradle COMMAND [FLAG...] ...\n\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        fprintf(stream, "  %-8s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    fprintf(stream, "\nExamples:\n%s", RUN_COMMAND.examples);
    fputs("\n'cradle COMMAND --help' lists a command's flags.\n"
          "Exit status: 0 pass, 1 the kernel failed, 2 bad input, 3 the environment failed.\n",
          stream);
}

static int dispatch(int argc, char **argv) {
    const char *names[G_N_ELEMENTS(COMMANDS) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        if (g_str_equal(argv[0], COMMANDS[i]->name))
            return COMMANDS[i]->run(argc, argv);
        names[i] = COMMANDS[i]->name;
    }
    g_autofree char *hint = text_did_you_mean(argv[0], names);
    g_autofree char *name = text_printable(argv[0]);
    fprintf(stderr, "cradle: there is no command '%s'%s\nSee 'cradle --help'.\n", name, hint);
    return CRADLE_BAD_INPUT;
}

static int run_command_line(int argc, char **argv) {
    static const char *const HELP[] = {"--help", "-h", "help", NULL};
    if (argc < 2) {
        print_overview(stderr);
        return CRADLE_BAD_INPUT;
    }
    if (g_strv_contains(HELP, argv[1])) {
        print_overview(stdout);
        return CRADLE_PASS;
    }
    if (g_str_equal(argv[1], "--version")) {
        puts("cradle " CRADLE_VERSION);
        return CRADLE_PASS;
    }
    return dispatch(argc - 1, argv + 1);
}

int main(int argc, char **argv) {
    streams_init();
    return streams_finish(run_command_line(argc, argv));
}
