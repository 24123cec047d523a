#include "host/base/options.h"

#define AT(field) offsetof(struct cradle_options, field)

const struct flag BUILD_FLAGS[] = {
    {"define", 'D', FLAG_LIST, AT(defines), "NAME[=VALUE]", "define a macro in every kernel"},
    {"include", 'I', FLAG_LIST, AT(include_paths), "DIR", "look for headers here first"},
    {"device", 0, FLAG_TEXT, AT(device), "BOARD", "p150, p100 or n150"},
    {"cxx", 0, FLAG_TEXT, AT(cxx), "COMPILER", "another RISC-V g++"},
    {0},
};

const struct flag RUN_FLAGS[] = {
    CASE_FLAGS,
    {"no-sanitize", 0, FLAG_SWITCH, AT(no_sanitize), NULL,
     "do not look for races, stray accesses and never-written bytes"},
    {"sanitize", 0, FLAG_SWITCH, AT(sanitize), NULL, "look for them even with --no-sanitize"},
    {"strict", 0, FLAG_SWITCH, AT(strict), NULL,
     "as --sanitize, and warn of order that the hardware does not guarantee"},
    {"fail-on-warnings", 0, FLAG_SWITCH, AT(fail_on_warnings), NULL, "a warning fails the case"},
    {"seed", 0, FLAG_NUMBER, AT(seed), "N", "another legal schedule and delivery order"},
    {"stats", 0, FLAG_SWITCH, AT(stats), NULL, "instructions, stack, code and traffic per RISC"},
    {"estimate", 0, FLAG_SWITCH, AT(estimate), NULL, "the time on a card, and what bounds it"},
    {"instruction-limit", 0, FLAG_NUMBER, AT(instruction_limit), "N", "the budget of one RISC"},
    {"out", 0, FLAG_TEXT, AT(out_dir), "DIR", "write each tensor as DIR/NAME.npy"},
    {"emit", 0, FLAG_TEXT, AT(emit_dir), "DIR", "keep the images and QEMU's command line"},
    {"json", 0, FLAG_TEXT, AT(json_path), "FILE", "write the report, whatever the outcome"},
    {"trace", 0, FLAG_TEXT, AT(trace_path), "FILE", "write a timeline for Perfetto"},
    {"html", 0, FLAG_TEXT, AT(html_path), "FILE", "as --estimate, and draw it as a web page"},
    {0},
};

cradle_options *cradle_options_new(void) {
    cradle_options *options = g_new0(cradle_options, 1);
    flags_init(BUILD_FLAGS, options);
    flags_init(RUN_FLAGS, options);
    return options;
}

void cradle_options_free(cradle_options *options) {
    if (!options)
        return;
    flags_clear(BUILD_FLAGS, options);
    flags_clear(RUN_FLAGS, options);
    g_free(options);
}

char *cradle_options_set(cradle_options *options, const char *name, const char *value) {
    const struct flag_group groups[] = {{BUILD_FLAGS, options}, {RUN_FLAGS, options}, {0}};
    g_autoptr(GError) error = NULL;
    return flags_set(groups, name, value, &error) ? NULL : g_strdup(error->message);
}

static bool check_folders(const char *flag, const GPtrArray *folders, bool must_exist,
                          GError **error) {
    for (unsigned i = 0; i < folders->len; i++) {
        const char *folder = folders->pdata[i];
        if (!g_file_test(folder, G_FILE_TEST_IS_DIR) &&
            (must_exist || g_file_test(folder, G_FILE_TEST_EXISTS)))
            return fail_input(error, "--%s: '%s' is not a folder", flag, folder);
    }
    return true;
}

/* As for any compiler, -I may name a folder that is not there. */
bool options_check_folders(const cradle_options *options, GError **error) {
    return check_folders("kernel-path", options->kernel_paths, true, error) &&
           check_folders("include", options->include_paths, false, error);
}

void cradle_options_share_kernel_paths(cradle_options *options) {
    options->kernel_paths_shared = true;
}

void cradle_options_on_print(cradle_options *options, cradle_print_handler *handler,
                             void *context) {
    options->on_print = handler;
    options->print_context = context;
}

void cradle_options_on_progress(cradle_options *options, cradle_progress_handler *handler,
                                void *context) {
    options->on_progress = handler;
    options->progress_context = context;
}

void cradle_options_cancel(cradle_options *options) {
    g_atomic_int_set(&options->cancelled, true);
}

void cradle_free(void *memory) {
    g_free(memory);
}
