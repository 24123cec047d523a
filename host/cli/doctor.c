/* `cradle doctor`: a line for each thing that a run needs. */
#include <stdio.h>

#include "host/cli/command.h"
#include "host/tools/doctor/doctor.h"

static const struct flag DOCTOR_FLAGS[] = {
    {"gdb", 0, FLAG_TEXT, 0, "PROGRAM", "another gdb"},
    {0},
};

static const struct {
    const char *word;
    const char *colour;
    const char *conclusion;
} HEALTH[] = {
    [DOCTOR_OK] = {"ok", "\033[32m", "Cradle is ready."},
    [DOCTOR_WARNING] = {"warning", "\033[33m", "Cradle can run kernels, but see the warnings."},
    [DOCTOR_FAILED] = {"FAILED", "\033[1;31m", "Cradle cannot run kernels until that is fixed."},
};

static void print_result(enum doctor_health health, const char *subject, const char *detail) {
    printf("%s%-8s%s %-12s ", command_wants_colour() ? HEALTH[health].colour : "",
           HEALTH[health].word, command_wants_colour() ? "\033[0m" : "", subject);
    command_print_lines(detail, "");
    fflush(stdout);
}

static int doctor(int argc, char **argv) {
    g_autoptr(cradle_options) options = cradle_options_new();
    g_autofree char *gdb = NULL;
    const struct flag_group groups[] = {{BUILD_FLAGS, options}, {DOCTOR_FLAGS, &gdb}, {0}};
    g_auto(Arguments) arguments = command_parse(&DOCTOR_COMMAND, groups, 0, 0, argc, argv);
    enum doctor_health health = doctor_check(options, gdb, print_result);
    puts(HEALTH[health].conclusion);
    return health == DOCTOR_FAILED ? CRADLE_BROKEN : CRADLE_PASS;
}

const struct command DOCTOR_COMMAND = {
    .name = "doctor",
    .operands = "",
    .summary = "Check what a run needs, and say how to get what is missing.",
    .examples = "  cradle doctor\n"
                "  cradle doctor --cxx riscv32-unknown-elf-g++ --gdb gdb\n",
    .run = doctor,
};
