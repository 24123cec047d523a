/*
 * libcradle: runs Tenstorrent data-movement kernels under QEMU and reports what they did.
 *
 *     cradle_options *options = cradle_options_new();
 *     cradle_options_set(options, "sanitize", NULL);
 *     cradle_report *report = cradle_run("case.yaml", options);
 *     int status = cradle_report_status(report);
 *
 * The library never prints and never exits. Runs may go on in several threads at once. Every string
 * that it returns is the caller's, to be released with cradle_free().
 */
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CRADLE_API __attribute__((visibility("default")))
#define CRADLE_VERSION "0.1.0"

/* The outcome of a run, and the exit status of the command. */
enum cradle_status {
    CRADLE_PASS = 0,      /* warnings are allowed */
    CRADLE_FAIL = 1,      /* the kernel is at fault */
    CRADLE_BAD_INPUT = 2, /* usage, case, data, a compile error, a limit, something not modelled */
    CRADLE_BROKEN = 3,    /* the environment, or Cradle itself */
};

typedef struct cradle_options cradle_options;
typedef struct cradle_report cradle_report;

CRADLE_API cradle_options *cradle_options_new(void);
CRADLE_API void cradle_options_free(cradle_options *options);

/*
 * Sets what the command's flag of that name sets: ("seed", "7"), ("define", "N=2"), ("stats",
 * NULL). Returns NULL, or why it cannot.
 */
CRADLE_API char *cradle_options_set(cradle_options *options, const char *name, const char *value);

/* Each line that a kernel prints, labelled with its core and RISC, without a newline. */
typedef void cradle_print_handler(const char *line, void *context);
CRADLE_API void cradle_options_on_print(cradle_options *options, cradle_print_handler *handler,
                                        void *context);

/* Called now and then while kernels run. */
typedef void cradle_progress_handler(unsigned riscs_done, unsigned riscs,
                                     unsigned million_instructions, void *context);
CRADLE_API void cradle_options_on_progress(cradle_options *options,
                                           cradle_progress_handler *handler, void *context);

/* Each tensor's memory after a run goes to FOLDER/NAME.snapshot, for a later case to start from. */
CRADLE_API void cradle_options_keep_snapshots(cradle_options *options, const char *folder);

/*
 * A run fails if a "kernel-path" supplies it with nothing. Where several runs share the folders,
 * call this for each, and cradle_check_kernel_paths() in the end.
 */
CRADLE_API void cradle_options_share_kernel_paths(cradle_options *options);

/* `sources`, ended by NULL, has the "sources" of all their reports. Returns NULL, or what is wrong.
 */
CRADLE_API char *cradle_check_kernel_paths(const cradle_options *options,
                                           const char *const *sources);

/* From another thread: runs with these options end with an error, once their kernels are built. */
CRADLE_API void cradle_options_cancel(cradle_options *options);

/* Builds, runs and checks one case. There is always a report. */
CRADLE_API cradle_report *cradle_run(const char *case_path, const cradle_options *options);

CRADLE_API enum cradle_status cradle_report_status(const cradle_report *report);
CRADLE_API char *cradle_report_text(const cradle_report *report, bool colour);
CRADLE_API char *cradle_report_json(const cradle_report *report);
CRADLE_API void cradle_report_free(cradle_report *report);

/*
 * The chip and the tensors of a case, placed; its programs are not read. `case_path` only names the
 * text, and is where relative paths start. There is always a layout.
 */
typedef struct cradle_layout cradle_layout;
CRADLE_API cradle_layout *cradle_layout_new(const char *case_path, const char *case_text);
CRADLE_API void cradle_layout_free(cradle_layout *layout);

/*
 * {"error": TEXT}, or else
 * {"chip": {board, arch, noc_x, noc_y, dram_banks, dram_alignment, l1_alignment},
 *  "tensors": {NAME: {address, page_size, aligned_page_size, num_pages, bank_bytes,
 *                     padded_matrix, accessor}}}
 * noc_x and noc_y have an entry for each logical column and row. padded_matrix is the last two
 * dimensions in whole pages, and accessor is the words of TensorAccessorArgs.
 */
CRADLE_API char *cradle_layout_json(const cradle_layout *layout);

/*
 * Stores a tensor's initial contents as a run would, and writes them as --out would, unless
 * `npy_path` is NULL. Returns NULL, or why it cannot.
 */
CRADLE_API char *cradle_layout_read(const cradle_layout *layout, const char *name,
                                    const char *npy_path);

/* 0 if there is no such format or tile. */
CRADLE_API unsigned cradle_tile_bytes(const char *format_name, unsigned height, unsigned width);

/* One part's share of `total`, as ttnn splits work. */
CRADLE_API unsigned cradle_split_count(unsigned total, unsigned part, unsigned parts);

/* Where Cradle keeps what it can make again. */
CRADLE_API char *cradle_cache_folder(void);

CRADLE_API void cradle_free(void *memory);

#ifdef __cplusplus
}
#endif
