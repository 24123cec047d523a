#include "host/cli/command.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "host/base/text.h"
#include "host/base/text_buffer.h"
#include "host/case/guard.h"
#include "host/cli/streams.h"
#include "host/report/report.h"

enum { OPERAND = 1, FIRST_LONG_FLAG = 256, HELP_COLUMN = 28 };

struct long_option_list LIST_OF(struct option);

static void print_flag(const struct flag *flag) {
    g_autoptr(GString) usage = g_string_new("  ");
    if (flag->letter)
        g_string_append_printf(usage, "-%c, ", flag->letter);
    g_string_append_printf(usage, "--%s %s", flag->name, flag->argument ? flag->argument : "");
    printf("%-*s  %s\n", HELP_COLUMN, usage->str, flag->help);
}

static void print_help(const struct command *command, const struct flag_group *groups) {
    printf("Usage: cradle %s [FLAG...] %s\n\n%s\n\n", command->name, command->operands,
           command->summary);
    for (const struct flag_group *group = groups; group->flags; group++) {
        for (const struct flag *flag = group->flags; flag->name; flag++)
            print_flag(flag);
    }
    printf("\nExamples:\n%s", command->examples);
}

/* getopt_long's two tables. A flag's code is its letter, if it has one. */
static void describe_flags(const struct flag_group *groups, struct long_option_list *longs,
                           GString *letters) {
    for (const struct flag_group *group = groups; group->flags; group++) {
        for (const struct flag *flag = group->flags; flag->name; flag++) {
            bool has_value = flag->type != FLAG_SWITCH;
            int code = flag->letter ? flag->letter : FIRST_LONG_FLAG + (int)longs->count;
            struct option option = {flag->name, has_value, NULL, code};
            list_add(longs, option);
            if (flag->letter)
                g_string_append_printf(letters, "%c%s", flag->letter, has_value ? ":" : "");
        }
    }
    list_add(longs, (struct option){"help", no_argument, NULL, 'h'});
    list_add(longs, (struct option){0});
}

static const char *name_of(const struct long_option_list *longs, int code) {
    FOR_EACH (option, *longs) {
        if (option.val == code)
            return option.name;
    }
    return NULL;
}

/* getopt_long refused `word`; flags_set() has the better message. */
static bool refuse(const struct flag_group *groups, const char *word, GError **error) {
    if (!g_str_has_prefix(word, "--"))
        return fail_input(error, "there is no flag -%c", optopt);
    g_auto(GStrv) parts = g_strsplit(word + 2, "=", 2);
    return flags_set(groups, parts[0] ? parts[0] : "", parts[0] ? parts[1] : NULL, error);
}

/* getopt_long takes the next word as a value, whatever it is. `--json=-x` still names that file. */
static bool took_a_flag(char **argv) {
    return optarg && optarg == argv[optind - 1] && optarg[0] == '-' && optarg[1] &&
           !g_ascii_isdigit(optarg[1]);
}

static bool take_flag(const struct flag_group *groups, const struct long_option_list *longs,
                      int code, char **argv, GError **error) {
    if (code == '?')
        return refuse(groups, argv[optind - 1], error);
    if (code == ':')
        return flags_set(groups, name_of(longs, optopt), NULL, error);
    if (took_a_flag(argv))
        return fail_input(error, "--%s needs a value, but the flag %s follows it",
                          name_of(longs, code), argv[--optind]);
    return flags_set(groups, name_of(longs, code), optarg, error);
}

/* Keeps the first mistake, and goes on: a later --json says where to report it. */
static void read_words(const struct command *command, const struct flag_group *groups, int argc,
                       char **argv, GPtrArray *operands, GError **error) {
    struct long_option_list longs = {0};
    g_autoptr(GString) letters = g_string_new("-:h");
    describe_flags(groups, &longs, letters);

    for (int code; (code = getopt_long(argc, argv, letters->str, longs.items, NULL)) != -1;) {
        if (code == 'h') {
            print_help(command, groups);
            exit(CRADLE_PASS);
        }
        if (code == OPERAND)
            g_ptr_array_add(operands, optarg);
        else
            take_flag(groups, &longs, code, argv, *error ? NULL : error);
    }
    list_clear(&longs);
    while (!command->passes_words_on && optind < argc)
        g_ptr_array_add(operands, argv[optind++]);
}

/* With `--json -`, standard output holds the JSON and nothing else. */
static void redirect_json_to_stdout(const struct flag_group *groups) {
    if (g_strcmp0(flags_text(groups, "json"), "-") == 0) {
        g_autofree char *path = streams_reserve_stdout();
        flags_set(groups, "json", path, NULL);
    }
}

char *command_report_of_error(const GError *error) {
    return report_json_of_error("", error);
}

static const struct result_format *results_of(const struct command *command) {
    static const struct result_format REPORT[] = {{"json", command_report_of_error}, {0}};
    return command->results ?: REPORT;
}

static void expire_results(const struct command *command, const struct flag_group *groups) {
    g_autoptr(GError) unfinished = guard_unfinished_error();
    for (const struct result_format *format = results_of(command); format->flag; format++) {
        g_autofree char *text = format->of_error(unfinished);
        guard_expire_report(flags_text(groups, format->flag), text);
    }
}

static _Noreturn void exit_with_usage_error(const struct command *command,
                                            const struct flag_group *groups,
                                            const GPtrArray *operands, const GError *error) {
    int status = command_print_error(error);
    g_autoptr(Guard) guard = guard_new();
    guard_add_inputs(guard, operands);
    for (const struct result_format *format = results_of(command); format->flag; format++) {
        g_autofree char *text = format->of_error(error);
        g_autoptr(GError) refusal = NULL;
        if (!guard_write_report(guard, format->flag, flags_text(groups, format->flag), text,
                                &refusal))
            command_print_error(refusal);
    }
    fprintf(stderr, "See 'cradle %s --help'.\n", command->name);
    exit(status);
}

struct arguments command_parse(const struct command *command, const struct flag_group *groups,
                               unsigned least, unsigned most, int argc, char **argv) {
    GPtrArray *operands = g_ptr_array_new();
    GError *error = NULL;
    read_words(command, groups, argc, argv, operands, &error);
    redirect_json_to_stdout(groups);
    if (!error && (operands->len < least || operands->len > most))
        fail_input(&error, "usage: cradle %s [FLAG...] %s", command->name, command->operands);
    if (error)
        exit_with_usage_error(command, groups, operands, error);
    expire_results(command, groups);
    return (struct arguments){operands, argv + optind};
}

void arguments_clear(struct arguments *arguments) {
    g_ptr_array_unref(arguments->operands);
}

int command_print_error(const GError *error) {
    struct text_buffer out;
    text_open(&out, false);
    text_write_lines(&out, error->message);
    g_autofree char *text = text_close(&out);
    fprintf(stderr, "cradle: %s", text);
    return (int)error_status(error);
}

void command_print_line(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *escaped = text_printable(line);
    puts(escaped);
}

void command_print_lines(const char *text, const char *indent) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line && (**line || line[1]); line++)
        command_print_line("%s%s", **line ? indent : "", *line);
}

bool command_wants_colour(void) {
    const char *no_colour = getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
           g_strcmp0(getenv("TERM"), "dumb") != 0;
}
