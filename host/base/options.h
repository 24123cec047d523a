/* The options of a run, beside its case. One table of flags serves the command and the API. */
#pragma once

#include "host/base/flags.h"

struct cradle_options {
    GPtrArray *kernel_paths;
    GPtrArray *set;     /* as host/case/overrides.h reads them */
    char *grid;         /* "13x10" */
    GPtrArray *defines; /* "NAME" or "NAME=VALUE" */
    GPtrArray *include_paths;
    char *device;
    char *cxx;

    bool no_sanitize;
    bool sanitize;
    bool strict;
    bool fail_on_warnings;
    bool kernel_paths_shared; /* with other runs, so this one need not use them */
    bool stats;
    bool estimate;
    bool hash_tensors; /* with `stats`, for a baseline; no flag sets it */
    uint64_t seed;     /* 0 is the default schedule */
    uint64_t instruction_limit;

    char *out_dir;
    char *emit_dir;
    char *json_path;
    char *trace_path;
    char *html_path;

    int cancelled; /* atomic */

    cradle_print_handler *on_print;
    void *print_context;
    cradle_progress_handler *on_progress;
    void *progress_context;
    void (*on_status)(const char *line, void *context); /* where the RISCs are, now and then */
    void *status_context;
};

/* Flags that bear on how kernels are built, and those that bear on how they run. */
extern const struct flag BUILD_FLAGS[];
extern const struct flag RUN_FLAGS[];

/* Those of RUN_FLAGS that a command needs even if it only builds a case. */
/* clang-format off */
#define CASE_FLAGS                                                                                 \
    {"kernel-path", 0, FLAG_LIST, offsetof(struct cradle_options, kernel_paths), "DIR",            \
     "kernels here replace those of the same name"},                                               \
    {"set", 0, FLAG_LIST, offsetof(struct cradle_options, set), "NAME=VALUE,...",                  \
     "replace constants of the case; cradle test runs every combination"},                         \
    {"grid", 0, FLAG_TEXT, offsetof(struct cradle_options, grid), "WxH",                           \
     "the chip's cores, in place of the case's grid or the board's"}
/* clang-format on */

static inline bool options_sanitize(const cradle_options *options) {
    return !options->no_sanitize || options->sanitize || options->strict;
}

static inline bool options_estimate(const cradle_options *options) {
    return options->estimate || options->html_path;
}

/* After a typo in a folder's name, other files would be used in place of those that were meant. */
bool options_check_folders(const cradle_options *options, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cradle_options, cradle_options_free)
