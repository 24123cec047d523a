/* `cradle disasm`. */
#include <stdio.h>

#include "host/cli/command.h"
#include "host/profile/listing.h"
#include "host/run/production.h"

static const struct flag DISASM_FLAGS[] = {KERNEL_PATH_FLAG, {0}};

static bool print_listings(const char *case_path, const cradle_options *options, GError **error) {
    g_autoptr(TestCase) test_case = case_load(case_path, options, error);
    g_autoptr(Production) production =
        test_case ? production_new(test_case, options, false, error) : NULL;
    g_autoptr(GPtrArray) listings = production ? listings_new(production, options, error) : NULL;
    if (!listings)
        return false;
    struct page page;
    page_open(&page, wants_colour());
    for (unsigned i = 0; i < listings->len; i++)
        listing_write(&page, listings->pdata[i]);
    g_autofree char *text = page_close(&page);
    fputs(text, stdout);
    return true;
}

static int disasm(int argc, char **argv) {
    g_autoptr(cradle_options) options = cradle_options_new();
    const struct flag_group groups[] = {{DISASM_FLAGS, options}, {BUILD_FLAGS, options}, {0}};
    g_auto(Arguments) arguments = parse_arguments(&DISASM_COMMAND, groups, 1, 1, argc, argv);
    g_autoptr(GError) error = NULL;
    return print_listings(arguments.operands->pdata[0], options, &error) ? CRADLE_PASS
                                                                         : complain(error);
}

const struct command DISASM_COMMAND = {
    .name = "disasm",
    .operands = "CASE",
    .summary = "List the code of a case's kernels, under their source lines.",
    .examples = "  cradle disasm case.yaml | less\n"
                "  cradle disasm case.yaml --device n150 -D FAST=1\n",
    .run = disasm,
};
