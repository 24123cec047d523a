/*
 * libcradle: runs Tenstorrent kernels under QEMU and reports what they did.
 *
 * Either run a case:
 *
 *     cradle_options *options = cradle_options_new();
 *     cradle_options_set(options, "seed", "7");
 *     cradle_report *report = cradle_run("case.yaml", options);
 *     int status = cradle_report_status(report);
 *
 * or drive a device as a host program would: open it, allocate and write tensors, describe a
 * program, launch it, and read. Words such as "bfloat16", "tile" and "ncrisc" are those of a case.
 *
 * The library never prints and never exits. Several threads may use it at once, but each device in
 * only one at a time. Every `char *` that it returns is the caller's, for cradle_free().
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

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

/*
 * A run fails if a "kernel-path" supplies it with nothing; a launch does not. Where several share
 * the folders, call this for each run, and cradle_check_kernel_paths() in the end.
 */
CRADLE_API void cradle_options_share_kernel_paths(cradle_options *options);

/* `sources`, ended by NULL, has the "sources" of all their reports. Returns NULL or a problem. */
CRADLE_API char *cradle_check_kernel_paths(const cradle_options *options,
                                           const char *const *sources);

/*
 * From another thread: runs and launches with these options end with an error, once their kernels
 * are built.
 */
CRADLE_API void cradle_options_cancel(cradle_options *options);

/* Builds, runs and checks one case. There is always a report. */
CRADLE_API cradle_report *cradle_run(const char *case_path, const cradle_options *options);

CRADLE_API enum cradle_status cradle_report_status(const cradle_report *report);
CRADLE_API char *cradle_report_text(const cradle_report *report, bool colour);
/* The same text with what went wrong first, for an exception that is shown by its first line. */
CRADLE_API char *cradle_report_message(const cradle_report *report);
CRADLE_API char *cradle_report_json(const cradle_report *report);
CRADLE_API void cradle_report_free(cradle_report *report);

/* Devices */

typedef struct cradle_device cradle_device;
typedef struct cradle_tensor cradle_tensor;
typedef struct cradle_program cradle_program;

/* Filled by a call that returns false or NULL. */
struct cradle_error {
    enum cradle_status status;
    char *message;
};

/* Cores in logical coordinates, ends included. */
struct cradle_range {
    uint32_t x0, y0, x1, y1;
};

/* They are counted range by range, and in each row by row unless `col_major` is set. */
struct cradle_cores {
    const struct cradle_range *ranges;
    uint32_t count;
    bool col_major;
};

struct cradle_words {
    const uint32_t *words;
    uint32_t count;
};

struct cradle_chip {
    const char *board;
    const char *arch; /* as in the macro ARCH_... */
    uint32_t width;
    uint32_t height;
    uint32_t dram_banks;
    uint32_t dram_alignment;
    uint32_t l1_alignment;
};

/*
 * `board` may be NULL for a p150, and `grid` empty for the board's own; otherwise width and height.
 */
CRADLE_API cradle_device *cradle_device_open(const char *board, struct cradle_words grid,
                                             struct cradle_error *error);

/* ttnn's parameters of those names, where 0 is the default. The device must have no tensor yet. */
CRADLE_API bool cradle_device_divide_l1(cradle_device *device, uint32_t l1_small_size,
                                        uint32_t worker_l1_size, struct cradle_error *error);

/* Its tensors go with it. Its programs must have been freed. */
CRADLE_API void cradle_device_close(cradle_device *device);

/*
 * A device keeps QEMU running between launches, as a descendant of this process. This ends it until
 * the next launch, for a caller that is about to wait until it has no child left.
 */
CRADLE_API void cradle_device_end_qemus(cradle_device *device);

/*
 * After a fork, each process must call this before it does anything else with the device but close
 * it.
 */
CRADLE_API bool cradle_device_unshare(cradle_device *device, struct cradle_error *error);

CRADLE_API struct cradle_chip cradle_device_chip(const cradle_device *device);

/* The NOC coordinates, x and then y, of a logical core. */
CRADLE_API bool cradle_device_noc_xy(const cradle_device *device, uint32_t x, uint32_t y,
                                     uint32_t noc_xy[2], struct cradle_error *error);

struct cradle_waiver {
    const char *kind;
    const char *at; /* "reader.cpp:12" */
};

/* For later launches, in place of any that it had. */
CRADLE_API bool cradle_device_set_waivers(cradle_device *device,
                                          const struct cradle_waiver *waivers, uint32_t count,
                                          struct cradle_error *error);

/* Tensors */

struct cradle_tensor_spec {
    const char *name;
    const char *file; /* with `line`, what made it, for messages */
    uint32_t line;
    const char *dtype;
    struct cradle_words shape;
    const char *layout;
    uint32_t tile_height;
    uint32_t tile_width;
    const char *memory;         /* as in a case, or "l1_small" */
    const char *shard_strategy; /* NULL if it is interleaved */
    struct cradle_words shard_shape;
    struct cradle_cores shard_cores;
    bool transpose_tile;
    bool is_semaphore; /* a global one */
};

struct cradle_tensor_layout {
    uint32_t address;
    uint32_t page_size;
    uint32_t aligned_page_size;
    uint32_t num_pages;
    uint32_t bank_bytes;
};

/* A tensor takes no memory until something touches it. */
CRADLE_API cradle_tensor *cradle_tensor_allocate(cradle_device *device,
                                                 const struct cradle_tensor_spec *spec,
                                                 struct cradle_error *error);

/* No program that lists it may be launched after this. */
CRADLE_API void cradle_tensor_free(cradle_device *device, cradle_tensor *tensor);

/* What reports call it from now on. No two tensors of a launch that is saved may share a name. */
CRADLE_API bool cradle_tensor_set_name(cradle_tensor *tensor, const char *name,
                                       struct cradle_error *error);

CRADLE_API struct cradle_tensor_layout cradle_tensor_layout(const cradle_tensor *tensor);

/* The words of TensorAccessorArgs, for cradle_free(). A host tensor has none. */
CRADLE_API struct cradle_words cradle_tensor_accessor_args(const cradle_tensor *tensor);

/* All of a tensor's logical elements, in row-major order and the host's byte order. */
struct cradle_array {
    const void *elements;
    char kind; /* NumPy's letter: 'b', 'i', 'u' or 'f'; or 'V' for bfloat16 */
    uint32_t element_bytes;
};

/* Converts them as a case's data is. If that fails, the tensor counts as never written. */
CRADLE_API bool cradle_tensor_write(cradle_device *device, cradle_tensor *tensor,
                                    struct cradle_array array, double padding,
                                    struct cradle_error *error);

/* Whether the host or a launch has written any of it. */
CRADLE_API bool cradle_tensor_is_written(const cradle_device *device, const cradle_tensor *tensor);

/*
 * `flags` has one for each logical element, and starts false. Sets those that were never written,
 * unless that was waived, and returns whether there are any.
 */
CRADLE_API bool cradle_tensor_flag_unwritten(const cradle_device *device,
                                             const cradle_tensor *tensor, bool *flags);

/* For a copy of such a tensor: the flagged elements keep their bits, but count as never written. */
CRADLE_API void cradle_tensor_set_unwritten(cradle_device *device, cradle_tensor *tensor,
                                            const bool *flags);

/*
 * Fills `elements` with its dtype, or with float32 for bfloat16 and block floats. There is always a
 * report. It has a finding if a sanitized launch filled an element with never-written bytes.
 */
CRADLE_API cradle_report *cradle_tensor_read(cradle_device *device, const cradle_tensor *tensor,
                                             void *elements);

/* What a tensor should hold. With no tolerance, the very bits. The numbers are those of a case. */
struct cradle_expectation {
    struct cradle_array array;
    const double *atol; /* each of these four may be NULL */
    const double *rtol;
    const double *pcc;
    const double *padding;
    const char *file; /* with `line`, who expects it; may be NULL */
    uint32_t line;
};

/*
 * There is always a report, with the findings of a read and any mismatch. On a mismatch, if
 * `save_folder` is not NULL, the launch that last wrote the tensor is saved there as it found the
 * device, with the expectation. A device keeps only launches that had a `save_folder` themselves.
 */
CRADLE_API cradle_report *cradle_tensor_compare(cradle_device *device, const cradle_tensor *tensor,
                                                const struct cradle_expectation *expectation,
                                                const char *save_folder);

/* Programs. Each part has a `label`, such as "kernels[0]", which messages call it by. */

struct cradle_cb_format {
    uint32_t buffer_index;
    const char *data_format;
    uint32_t page_size;
    uint32_t tile_height;
    uint32_t tile_width;
};

struct cradle_cb {
    const char *label;
    struct cradle_cores cores;
    uint32_t total_size;
    const struct cradle_cb_format *formats; /* indices that share the memory */
    uint32_t format_count;
    const cradle_tensor *tensor; /* whose memory it is, or NULL */
    uint32_t address_offset;
};

struct cradle_semaphore {
    const char *label;
    uint32_t id;
    struct cradle_cores cores;
    uint32_t initial_value;
};

struct cradle_define {
    const char *name;
    const char *value;
};

struct cradle_named_arg {
    const char *name;
    uint32_t value;
};

struct cradle_core_args {
    uint32_t x;
    uint32_t y;
    struct cradle_words args;
};

struct cradle_compute_config {
    const char *math_fidelity; /* "LoFi", "HiFi2", "HiFi3" or "HiFi4" */
    bool fp32_dest_acc_en;
    bool dst_full_sync_en;
    bool math_approx_mode;
    bool bfp8_pack_precise;
    const bool *unpacks_to_dest; /* by buffer index: whether its mode is UnpackToDestFp32 */
    uint32_t unpack_mode_count;  /* 0, or at least as many as the board has indices */
};

/* A Metal 2.0 kernel's args::NAME. */
struct cradle_spec_arg {
    const char *name;
    /* "named_compile_time_args", "named_runtime_args" or "named_common_runtime_args" */
    const char *list;
    bool is_array;
    struct cradle_words words; /* in "named_runtime_args", those of each of its cores in turn */
};

struct cradle_binding {
    const char *kind; /* "dfb", "tensor", "sem" or "scratch" */
    const char *name;
    uint32_t number;             /* a buffer's index, a semaphore's id or a scratchpad's bytes */
    const char *data_format;     /* of a scratchpad, or NULL */
    const cradle_tensor *tensor; /* NULL for a sequence of `members`, which name other bindings */
    bool dynamic_tensor_shape;
    const char *const *members;
    uint32_t member_count;
};

struct cradle_kernel_spec {
    const struct cradle_spec_arg *args;
    uint32_t arg_count;
    const struct cradle_binding *bindings;
    uint32_t binding_count;
};

struct cradle_kernel {
    const char *label;
    const char *source; /* a path, unless `source_is_code` */
    bool source_is_code;
    /* "reader", "writer", "compute" or "stand_in"; or "brisc" or "ncrisc", with the next two */
    const char *config;
    uint32_t noc;
    bool dynamic_noc;
    struct cradle_cores cores;
    const struct cradle_define *defines;
    uint32_t define_count;
    struct cradle_words compile_time_args;
    const struct cradle_named_arg *named_args;
    uint32_t named_arg_count;
    struct cradle_words common_runtime_args;
    const struct cradle_core_args *runtime_args;
    uint32_t runtime_arg_count;
    const struct cradle_compute_config *compute; /* of a "compute" kernel; NULL for the defaults */
    const char *const *include_paths; /* before the program's; ended by NULL, or NULL itself */
    /* Of a Metal 2.0 kernel, whose unnamed arguments are its varargs; NULL for any other. */
    const struct cradle_kernel_spec *spec;
};

struct cradle_stand_in {
    const char *label;
    const char *verb; /* "feed", "drain" or "forward" */
    uint32_t cb;
    uint32_t to; /* of a forward */
    const cradle_tensor
        *tensor; /* in "host" memory; NULL for a forward, or a drain that discards */
    struct cradle_cores cores;
    struct cradle_words pages; /* for each core; with `words` NULL, an even split */
    uint32_t block;
    uint32_t cycles; /* for each page, in an estimate; 0 if that is unknown */
};

/*
 * The options must outlive it. Kernels are looked for in `kernel_paths`, the working folder and
 * TT_METAL_HOME. Both lists are ended by NULL.
 */
CRADLE_API cradle_program *cradle_program_new(cradle_device *device, const cradle_options *options,
                                              const char *const *kernel_paths,
                                              const char *const *include_paths);
CRADLE_API void cradle_program_free(cradle_program *program);

/*
 * Its address reaches any tensor, but once one is listed, to use another is a warning, unless that
 * backs a buffer or is a semaphore. Those that are listed go first if not all fit in one launch.
 */
CRADLE_API void cradle_program_list_tensor(cradle_program *program, const cradle_tensor *tensor);

/*
 * Buffers and semaphores go before the kernels and stand-ins that name them. After a failure, the
 * program can only be freed.
 */
CRADLE_API bool cradle_program_add_cb(cradle_program *program, const struct cradle_cb *cb,
                                      struct cradle_error *error);
CRADLE_API bool cradle_program_add_semaphore(cradle_program *program,
                                             const struct cradle_semaphore *semaphore,
                                             struct cradle_error *error);
CRADLE_API bool cradle_program_add_kernel(cradle_program *program,
                                          const struct cradle_kernel *kernel,
                                          struct cradle_error *error);
CRADLE_API bool cradle_program_add_stand_in(cradle_program *program,
                                            const struct cradle_stand_in *stand_in,
                                            struct cradle_error *error);

/* Writes FOLDER/case.json and the device's tensors as they are now. Returns that path. */
CRADLE_API char *cradle_program_save(cradle_program *program, const char *folder,
                                     struct cradle_error *error);

/* Builds it, and runs nothing. There is always a report, with what the images alone show. */
CRADLE_API cradle_report *cradle_program_build(cradle_program *program);

/*
 * Builds and runs it. There is always a report. If `save_folder` is not NULL, the launch is saved
 * there as it found the device: if it has a finding or leaves one for a read, or with
 * `save_always`. The report's "saved" then has the case's path.
 */
CRADLE_API cradle_report *cradle_program_launch(cradle_program *program, const char *save_folder,
                                                bool save_always);

/* Measuring launches */

typedef struct cradle_figures cradle_figures; /* of a series of launches */
typedef struct cradle_baseline cradle_baseline;

/* Its launch writes what `cradle profile` prints, and the file for callgrind's tools. */
CRADLE_API void cradle_program_profile(cradle_program *program, const char *text_path,
                                       const char *callgrind_path);

CRADLE_API cradle_figures *cradle_figures_new(void);
CRADLE_API void cradle_figures_free(cradle_figures *figures);

/* Its launch adds to all that it is given, if it passes. They must last until then. */
CRADLE_API void cradle_program_record_figures(cradle_program *program, cradle_figures *figures);

/* As `cradle test --baseline`. `tolerance` is a percentage, such as "0.5", or NULL. */
CRADLE_API cradle_baseline *cradle_baseline_open(const char *path, bool update,
                                                 const char *tolerance, struct cradle_error *error);
CRADLE_API void cradle_baseline_free(cradle_baseline *baseline);

/* If so, launches for it need the option "estimate". */
CRADLE_API bool cradle_baseline_has_estimates(const cradle_baseline *baseline);

/*
 * Compares the figures with those of that name, or keeps them for the update. `file` is the test's,
 * or NULL. There is always a report.
 */
CRADLE_API cradle_report *cradle_baseline_add(cradle_baseline *baseline, const char *file,
                                              const char *name, const cradle_figures *figures);

/* Writes the update, which other processes may do too. Returns lines for the user. */
CRADLE_API char *cradle_baseline_finish(cradle_baseline *baseline, struct cradle_error *error);

/* Arithmetic that host programs share with cases */

/* 0 if there is no such format or tile. */
CRADLE_API unsigned cradle_tile_bytes(const char *format_name, unsigned height, unsigned width);

/* One part's share of `total`, as ttnn splits work. */
CRADLE_API unsigned cradle_split_count(unsigned total, unsigned part, unsigned parts);

CRADLE_API void cradle_free(void *memory);

#ifdef __cplusplus
}
#endif
