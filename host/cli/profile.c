/* `cradle profile`: runs a case with counters, prints its profile and writes a callgrind file. */
#include "host/analysis/profile/profile.h"

#include <stdio.h>

#include "host/case/case_run.h"
#include "host/case/run.h"
#include "host/cli/command.h"
#include "host/cli/console.h"
#include "host/model/chip/core_flag.h"

struct profile_options {
    uint64_t top;
    bool listing;
    char *core;
    char *risc;
    char *callgrind_path;
};

#define AT(field) offsetof(struct profile_options, field)

static const struct flag PROFILE_FLAGS[] = {
    {"top", 0, FLAG_NUMBER, AT(top), "N", "rows in each table; 0 for all"},
    {"listing", 0, FLAG_SWITCH, AT(listing), NULL, "also list the code, with each count"},
    {"core", 0, FLAG_TEXT, AT(core), "X,Y",
     "that core, or 'all', in place of each kernel's slowest"},
    LISTING_RISC_FLAG(AT(risc)),
    {"callgrind", 0, FLAG_TEXT, AT(callgrind_path), "FILE", "by default, callgrind.out.cradle"},
    {0},
};

static void print_profiles(struct listing_list listings, const struct profile_options *chosen) {
    struct text_buffer out;
    text_open(&out, command_wants_colour());
    profile_write(&out, listings, chosen->top ?: UINT64_MAX, chosen->listing);
    g_autofree char *text = text_close(&out);
    fputs(text, stdout);
}

static bool choose_core(struct profiler *profiler, const char *text, const struct chip *chip,
                        GError **error) {
    profiler->core = text ? EVERY_CORE : SLOWEST_CORE;
    if (!text || g_str_equal(text, "all"))
        return true;
    if (!core_flag_read(text, chip, &profiler->core, error))
        return false;
    FOR_EACH (listing, profiler->listings) {
        if (listing->chosen &&
            core_list_find(&listing->kernel->cores, (unsigned)profiler->core) >= 0)
            return true;
    }
    return fail_input(error, "--core: no kernel to profile runs on %s", text);
}

static bool run_and_profile(const struct case_run *run, const struct profile_options *chosen,
                            struct console *console, GError **error) {
    const char *path = chosen->callgrind_path ?: "callgrind.out.cradle";
    if (!guard_check_file(run->guard, "callgrind", path, FILE_OTHER, error))
        return false;
    g_auto(ListingList) listings = {0};
    if (!listing_list_build(&listings, run->build->maps, run->options, error) ||
        !listing_list_choose(listings, chosen->risc, error))
        return false;
    struct profiler profiler = {.listings = listings};
    if (!choose_core(&profiler, chosen->core, &run->test_case->chip, error))
        return false;
    const struct observer observer = profiler_observer(&profiler);
    case_execute(run->test_case, run->build, run->options, &observer, run->report);
    if (run->report->error)
        return true;
    console_hide_progress(console);
    print_profiles(listings, chosen);
    if (!profile_save_callgrind(listings, run->report->case_path, path, error))
        return false;
    command_print_line("Wrote %s, for KCachegrind or callgrind_annotate.", path);
    return true;
}

static int profile(int argc, char **argv) {
    g_autoptr(cradle_options) options = cradle_options_new();
    struct profile_options chosen = {.top = PROFILE_DEFAULT_ROWS};
    const struct flag_group groups[] = {
        {PROFILE_FLAGS, &chosen}, {RUN_FLAGS, options}, {BUILD_FLAGS, options}, {0}};
    g_auto(Arguments) arguments = command_parse(&PROFILE_COMMAND, groups, 1, 1, argc, argv);
    struct console console;
    console_attach(&console, options);
    struct case_run run;
    GError *error = NULL;
    if (case_run_open(&run, arguments.operands->pdata[0], options) &&
        !run_and_profile(&run, &chosen, &console, &error))
        report_fail(run.report, error);
    g_autoptr(cradle_report) report = case_run_close(&run);
    flags_clear(PROFILE_FLAGS, &chosen);
    return console_finish(&console, report);
}

const struct command PROFILE_COMMAND = {
    .name = "profile",
    .operands = "CASE",
    .summary = "Run a case, and count its instructions by function and line.",
    .examples = "  cradle profile case.yaml\n"
                "  cradle profile case.yaml --core 3,2 --risc trisc1\n"
                "  cradle profile case.yaml --listing --top 5 --callgrind before.out\n",
    .run = profile,
};
