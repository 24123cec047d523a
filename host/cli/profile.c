/* `cradle profile`. */
#include "host/profile/profile.h"

#include <stdio.h>

#include "host/cli/command.h"
#include "host/cli/console.h"

struct wishes {
    uint64_t top;
    bool listing;
    char *callgrind_path;
};

enum { DEFAULT_TOP = 15 };

#define AT(field) offsetof(struct wishes, field)

static const struct flag PROFILE_FLAGS[] = {
    {"top", 0, FLAG_NUMBER, AT(top), "N", "rows in each table; 0 for all"},
    {"listing", 0, FLAG_SWITCH, AT(listing), NULL, "also list the code, with each count"},
    {"callgrind", 0, FLAG_TEXT, AT(callgrind_path), "FILE", "by default, callgrind.out.cradle"},
    {0},
};

static void print_profiles(const GPtrArray *listings, const struct wishes *wishes) {
    struct page page;
    page_open(&page, wants_colour());
    for (unsigned i = 0; i < listings->len; i++) {
        const struct listing *listing = listings->pdata[i];
        if (listing->counters && wishes->listing)
            listing_write(&page, listing);
        if (listing->counters)
            profile_write(&page, listing, wishes->top ?: UINT64_MAX);
    }
    g_autofree char *text = page_close(&page);
    fputs(text, stdout);
}

static bool load_and_profile(const cradle_options *options, const struct wishes *wishes,
                             struct console *console, cradle_report *report, GError **error) {
    g_autoptr(TestCase) test_case = case_load(report->case_path, options, error);
    g_autoptr(Production) production =
        test_case ? production_new(test_case, options, false, error) : NULL;
    g_autoptr(GPtrArray) listings = production ? listings_new(production, options, error) : NULL;
    if (!listings)
        return false;
    profile_run(production, options, listings, report);
    if (report->error)
        return true;
    console_hide_progress(console);
    print_profiles(listings, wishes);
    const char *path = wishes->callgrind_path ?: "callgrind.out.cradle";
    if (!profile_save_callgrind(listings, report->case_path, path, error))
        return false;
    printf("Wrote %s, for KCachegrind or callgrind_annotate.\n", path);
    return true;
}

static int profile(int argc, char **argv) {
    g_autoptr(cradle_options) options = cradle_options_new();
    struct wishes wishes = {.top = DEFAULT_TOP};
    const struct flag_group groups[] = {
        {PROFILE_FLAGS, &wishes}, {RUN_FLAGS, options}, {BUILD_FLAGS, options}, {0}};
    g_auto(Arguments) arguments = parse_arguments(&PROFILE_COMMAND, groups, 1, 1, argc, argv);
    struct console console;
    console_attach(&console, options);
    g_autoptr(cradle_report) report = report_new(arguments.operands->pdata[0]);
    GError *error = NULL;
    if (!load_and_profile(options, &wishes, &console, report, &error))
        report_fail(report, error);
    report_save(report, options->json_path);
    flags_clear(PROFILE_FLAGS, &wishes);
    return console_conclude(&console, report);
}

const struct command PROFILE_COMMAND = {
    .name = "profile",
    .operands = "CASE",
    .summary = "Run a case, and count its instructions by function and line.",
    .examples = "  cradle profile case.yaml\n"
                "  cradle profile case.yaml --listing --top 5 --callgrind before.out\n",
    .run = profile,
};
