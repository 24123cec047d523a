/* What the commands of `cradle` share. Each is one file, and one line in main.c. */
#pragma once

#include "host/base/options.h"

/* A file with a command's verdict. A list of them ends with an empty one. */
struct result_format {
    const char *flag;
    char *(*of_error)(const GError *error);
};

char *command_report_of_error(const GError *error);

struct command {
    const char *name;
    const char *operands; /* "CASE" */
    const char *summary;
    const char *examples; /* whole lines, indented */
    bool passes_words_on; /* what follows "--" is for another program, and not more operands */
    const struct result_format *results; /* NULL for the JSON report of one case */

    /* argv[0] is the command's name. Returns the exit status. */
    int (*run)(int argc, char **argv);
};

extern const struct command RUN_COMMAND;
extern const struct command TEST_COMMAND;
extern const struct command COMPILE_COMMAND;
extern const struct command DEBUG_COMMAND;
extern const struct command NEW_COMMAND;
extern const struct command DOCTOR_COMMAND;
extern const struct command DISASM_COMMAND;
extern const struct command PROFILE_COMMAND;

struct arguments {
    GPtrArray *operands; /* point into argv */
    char **rest;         /* the words to pass on, ended by NULL */
};

void arguments_clear(struct arguments *arguments);
typedef struct arguments Arguments;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

/* As a limit on operands. */
enum { ANY_NUMBER = G_MAXINT };

/*
 * Sets the flags and gathers the operands, of which there must be from `least` to `most`. Ends the
 * program after printing the help, or what is wrong, which goes to the files of its results too.
 * Otherwise earlier results in those files are marked as out of date.
 */
struct arguments command_parse(const struct command *command, const struct flag_group *groups,
                               unsigned least, unsigned most, int argc, char **argv);

/* Prints the error, and returns its exit status. */
int command_print_error(const GError *error);

/* For text with names in it. Control characters are spelt out, and the line is ended. */
void command_print_line(const char *format, ...) G_GNUC_PRINTF(1, 2);
void command_print_lines(const char *text, const char *indent);

/* Whether standard output is a terminal that wants colour. */
bool command_wants_colour(void);
