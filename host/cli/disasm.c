/* `cradle disasm`: builds a case, and prints each kernel's listing. */
#include <stdio.h>

#include "host/analysis/profile/listing.h"
#include "host/case/case_run.h"
#include "host/case/run.h"
#include "host/cli/command.h"

static const struct flag DISASM_FLAGS[] = {CASE_FLAGS, {0}};

static const struct flag CHOICE_FLAGS[] = {LISTING_RISC_FLAG(0), {0}};

static bool print_listings(const struct case_run *run, const char *risc, GError **error) {
    g_auto(ListingList) listings = {0};
    if (!listing_list_build(&listings, run->build->maps, run->options, error) ||
        !listing_list_choose(listings, risc, error))
        return false;
    struct text_buffer out;
    text_open(&out, command_wants_colour());
    FOR_EACH (listing, listings) {
        if (listing->chosen)
            listing_write(&out, listing);
    }
    g_autofree char *text = text_close(&out);
    fputs(text, stdout);
    return true;
}

static int disasm(int argc, char **argv) {
    g_autoptr(cradle_options) options = cradle_options_new();
    g_autofree char *risc = NULL;
    const struct flag_group groups[] = {
        {CHOICE_FLAGS, &risc}, {DISASM_FLAGS, options}, {BUILD_FLAGS, options}, {0}};
    g_auto(Arguments) arguments = command_parse(&DISASM_COMMAND, groups, 1, 1, argc, argv);
    struct case_run run;
    GError *error = NULL;
    if (case_run_open(&run, arguments.operands->pdata[0], options) &&
        !print_listings(&run, risc, &error))
        report_fail(run.report, error);
    g_autoptr(cradle_report) report = case_run_close(&run);
    return report->error ? command_print_error(report->error) : CRADLE_PASS;
}

const struct command DISASM_COMMAND = {
    .name = "disasm",
    .operands = "CASE",
    .summary = "List the code of a case's kernels, under their source lines.",
    .examples = "  cradle disasm case.yaml | less\n"
                "  cradle disasm case.yaml --risc trisc1 --device n150 -D FAST=1\n",
    .run = disasm,
};
