/* `cradle compile`: the smoke test. Builds kernels with no case, and prints a line for each. */
#include <stdio.h>

#include "host/base/parallel.h"
#include "host/base/text.h"
#include "host/case/guard.h"
#include "host/cli/command.h"
#include "host/tools/compile/verdicts.h"

struct compile_command {
    struct smoke smoke;
    uint64_t jobs;
    char *json_path;
    char *commands_path;
    bool verbose;

    struct guard *guard;
    const struct smoke_verdict_list *verdicts;
};

#define AT(field) offsetof(struct compile_command, field)

static const struct flag COMPILE_FLAGS[] = {
    {"args", 0, FLAG_TEXT, AT(smoke.args), "N,N,...", "compile-time arguments; else placeholders"},
    {"named-arg", 0, FLAG_LIST, AT(smoke.named_args), "NAME=N", "a named one; else a placeholder"},
    {"data-format", 0, FLAG_TEXT, AT(smoke.data_format), "FORMAT",
     "of every buffer; else bfloat16"},
    {"risc", 0, FLAG_TEXT, AT(smoke.risc), "RISC",
     "brisc, ncrisc, compute, or trisc0 to 2; else a guess"},
    {"math-fidelity", 0, FLAG_TEXT, AT(smoke.math_fidelity), "NAME",
     "LoFi, or HiFi2 to 4; else HiFi4"},
    {"fp32-dest-acc-en", 0, FLAG_SWITCH, AT(smoke.compute.fp32_dest_acc_en), NULL, "32-bit DST"},
    {"dst-full-sync-en", 0, FLAG_SWITCH, AT(smoke.compute.dst_full_sync_en), NULL,
     "DST in one section"},
    {"math-approx-mode", 0, FLAG_SWITCH, AT(smoke.compute.math_approx_mode), NULL, "sets APPROX"},
    {"jobs", 'j', FLAG_NUMBER, AT(jobs), "N", "kernels at once; else one for each processor"},
    {"json", 0, FLAG_TEXT, AT(json_path), "FILE", "write the verdicts"},
    {"compile-commands", 0, FLAG_TEXT, AT(commands_path), "FILE", "write flags for clangd"},
    {"verbose", 'v', FLAG_SWITCH, AT(verbose), NULL, "show all that the compiler printed"},
    {0},
};

static void print_sizes(const struct smoke_verdict *verdict, const struct board *board) {
    uint32_t limit = board_code_limit(board, verdict->riscs.first);
    printf("code %u of %u bytes, data %u of %u%s\n", verdict->code_bytes, limit,
           verdict->data_bytes, board->local_ram_bytes[verdict->riscs.first],
           verdict->code_bytes > limit ? " (warning: the code may not fit on the card)" : "");
}

static void print_verdict(size_t index, void *context) {
    const struct compile_command *command = context;
    const struct smoke_verdict *verdict = command->verdicts->items[index];
    const char *colour = verdict->status == CRADLE_PASS ? "\033[32m" : "\033[1;31m";
    g_autofree char *path = text_printable(verdict->path);
    printf("%s%-8s%s %s: ", command_wants_colour() ? colour : "",
           SMOKE_OUTCOME_NAMES[verdict->outcome], command_wants_colour() ? "\033[0m" : "", path);
    if (verdict->outcome == SMOKE_COMPILES)
        print_sizes(verdict, command->smoke.chip.board);
    else if (verdict->outcome == SMOKE_OUT_OF_SCOPE)
        command_print_line("Cradle does not model %s", verdict->cause);
    else
        command_print_line("%s", verdict->cause);
    if (*verdict->messages && (command->verbose || verdict->outcome == SMOKE_ERROR))
        command_print_lines(verdict->messages, "");
    fflush(stdout);
}

static void test_one(size_t index, void *context) {
    const struct compile_command *command = context;
    smoke_test(&command->smoke, command->verdicts->items[index]);
}

/* Returns the worst status. To have skipped every kernel is no pass. */
static int print_totals(const struct smoke_verdict_list *verdicts) {
    unsigned counts[SMOKE_OUTCOME_COUNT] = {0};
    enum cradle_status worst = CRADLE_PASS;
    FOR_EACH (verdict, *verdicts) {
        counts[verdict->outcome]++;
        worst = MAX(worst, verdict->status);
    }
    printf("%u kernel%s: %u compiled, %u in need of real arguments or defines, %u using what "
           "Cradle lacks, %u multi-chip, %u with errors\n",
           verdicts->count, text_plural(verdicts->count), counts[SMOKE_COMPILES],
           counts[SMOKE_NEEDS_INPUT], counts[SMOKE_UNSUPPORTED], counts[SMOKE_OUT_OF_SCOPE],
           counts[SMOKE_ERROR]);
    fflush(stdout);
    return counts[SMOKE_OUT_OF_SCOPE] == verdicts->count ? CRADLE_BAD_INPUT : (int)worst;
}

static bool check_outputs(const struct compile_command *command,
                          const struct smoke_verdict_list *verdicts, GError **error) {
    FOR_EACH (verdict, *verdicts) {
        guard_add_input(command->guard, verdict->path);
        if (verdict->sources)
            guard_add_inputs(command->guard, verdict->sources);
    }
    return guard_check_file(command->guard, "json", command->json_path, FILE_REPORT, error) &&
           guard_check_file(command->guard, "compile-commands", command->commands_path, FILE_OTHER,
                            error);
}

static bool write_files(const struct compile_command *command,
                        const struct smoke_verdict_list *verdicts, GError **error) {
    const struct board *board = command->smoke.chip.board;
    if (!check_outputs(command, verdicts, error) ||
        (command->json_path && !verdicts_write_json(command->json_path, verdicts, board, error)))
        return false;
    return !command->commands_path ||
           verdicts_write_commands(command->commands_path, verdicts, error);
}

static int fail_command(const struct compile_command *command, const GError *error) {
    g_autofree char *json = verdicts_json_of_error(error);
    guard_write_report(command->guard, "json", command->json_path, json, NULL);
    return command_print_error(error);
}

static int compile_all(struct compile_command *command, const GPtrArray *paths) {
    g_autoptr(GError) error = NULL;
    guard_add_inputs(command->guard, paths);
    g_auto(SmokeVerdictList) verdicts = {0};
    if (!smoke_find(paths, &verdicts, &error) || !check_outputs(command, &verdicts, &error) ||
        !(command->jobs > 0 || fail_input(&error, "--jobs must be at least 1")) ||
        !options_check_folders(command->smoke.options, &error) ||
        !smoke_open(&command->smoke, &error))
        return fail_command(command, error);
    command->verbose = command->verbose || verdicts.count == 1;
    command->verdicts = &verdicts;
    parallel_run(
        &(struct parallel_job){verdicts.count, command->jobs, test_one, print_verdict, command});
    int status = print_totals(&verdicts);
    return write_files(command, &verdicts, &error) ? status : fail_command(command, error);
}

static int compile(int argc, char **argv) {
    g_autoptr(cradle_options) options = cradle_options_new();
    g_autoptr(Guard) guard = guard_new();
    struct compile_command command = {
        .smoke.options = options, .jobs = g_get_num_processors(), .guard = guard};
    flags_init(COMPILE_FLAGS, &command);
    const struct flag_group groups[] = {{COMPILE_FLAGS, &command}, {BUILD_FLAGS, options}, {0}};
    g_auto(Arguments) arguments =
        command_parse(&COMPILE_COMMAND, groups, 1, ANY_NUMBER, argc, argv);
    int status = compile_all(&command, arguments.operands);
    smoke_close(&command.smoke);
    flags_clear(COMPILE_FLAGS, &command);
    return status;
}

const struct command COMPILE_COMMAND = {
    .name = "compile",
    .operands = "PATH...",
    .summary = "Compile kernels with no case: the smoke test.",
    .examples = "  cradle compile reader.cpp\n"
                "  cradle compile reader.cpp --args 0,2,2048 --named-arg rows=64 -D FAST\n"
                "  cradle compile softmax.cpp --fp32-dest-acc-en --data-format float32\n"
                "  TT_METAL_HOME=~/tt-metal cradle compile ~/tt-metal/ttnn --device n150\n"
                "  cradle compile kernels --compile-commands compile_commands.json\n",
    .results = (const struct result_format[]){{"json", verdicts_json_of_error}, {0}},
    .run = compile,
};
