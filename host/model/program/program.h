/*
 * A program: the circular buffers, semaphores, kernels and stand-ins of one launch.
 *
 * Each part is checked as it is added, against the chip and the parts before it: buffers and
 * semaphores go before the kernels and stand-ins that name them. program_place_cbs() comes last.
 * Nothing after that checks it again, and nothing changes it.
 */
#pragma once

#include "host/model/tensor/tensor.h"

enum { MAX_LIST_WORDS = 4096 }; /* of compile-time arguments */

/* One index of a circular buffer. Indices that share memory have the same address and size. */
struct cb {
    unsigned index;
    struct origin origin;
    struct core_list cores;
    enum data_format format;
    struct tile tile;
    uint32_t address;
    uint32_t total_bytes;
    uint32_t page_bytes;
    uint32_t guard_bytes;        /* left empty after it, so that an overrun shows */
    const struct tensor *tensor; /* whose shard it is, or NULL */
    bool shares_memory;          /* with the index that was added before it */
};

struct semaphore {
    unsigned id;
    struct origin origin;
    struct core_list cores;
    uint32_t initial_value;
};

/* L1 that one Metal 2.0 kernel has to itself, and finds uninitialised. */
struct scratchpad {
    const char *name; /* interned */
    struct origin origin;
    struct core_list cores;
    uint32_t address;
    uint32_t bytes;
    uint32_t guard_bytes;
};

struct named_arg {
    char *name;
    uint32_t value;
};

struct named_arg_list LIST_OF(struct named_arg);
struct core_args_list LIST_OF(struct word_list);

/* Upstream's numbers. */
enum math_fidelity { FIDELITY_LOFI = 0, FIDELITY_HIFI2 = 2, FIDELITY_HIFI3, FIDELITY_HIFI4 };

struct compute_config {
    enum math_fidelity math_fidelity;
    bool fp32_dest_acc_en;
    bool dst_full_sync_en;
    bool math_approx_mode;
    bool bfp8_pack_precise;
    bool unpacks_to_dst[CRADLE_MAX_CBS]; /* UnpackToDestFp32 */
};

/* A kernel on one RISC. A compute kernel is three in a row, which differ only in that. */
struct kernel {
    char *path;          /* of its source, as found */
    char *source_code;   /* if it was given as text, of which `path` is a copy; or NULL */
    char *replaced_path; /* the source that --kernel-path took the place of, or NULL */
    struct origin origin;
    enum risc risc;
    unsigned noc;
    bool dynamic_noc;
    struct compute_config compute; /* on a TRISC */
    struct core_list cores;
    struct word_list compile_time_args;
    struct named_arg_list named_compile_time_args;
    GPtrArray *defines;       /* "NAME=VALUE": its own, with the options' over them */
    GPtrArray *include_paths; /* the options', then its own */
    struct word_list common_runtime_args;
    struct core_args_list runtime_args; /* one list for each of `cores` */
    struct kernel_spec *spec;           /* of a Metal 2.0 kernel: see spec.h */
};

struct stand_in {
    enum stand_in_verb verb;
    struct origin origin;
    struct core_list cores;
    unsigned cb;
    unsigned to_cb;                   /* of a forward */
    const struct tensor *tensor;      /* in host memory, or NULL */
    uint32_t pages[CRADLE_MAX_CORES]; /* for each of `cores`; may be UNCOUNTED_PAGES */
    uint32_t block;
    uint32_t cycles; /* for each page, in an estimate; 0 if that is unknown */
};

struct cb_list LIST_OF(struct cb *);
struct semaphore_list LIST_OF(struct semaphore *);
struct scratchpad_list LIST_OF(struct scratchpad *);
struct kernel_list LIST_OF(struct kernel *);
struct stand_in_list LIST_OF(struct stand_in *);

struct program {
    const struct chip *chip;
    struct cb_list cbs;
    struct semaphore_list semaphores;
    struct kernel_list kernels;
    struct scratchpad_list scratchpads;
    struct stand_in_list stand_ins;
    struct tensor_list tensors; /* that it is known to use; an address reaches any other too */
    bool has_io_tensors;        /* its maker listed some, and so means to list all */
};

struct program_list LIST_OF(struct program *);

/* Reference-counted, since the sanitizer names an earlier launch's lines and buffers. */
struct program *program_new(const struct chip *chip);
const struct program *program_ref(const struct program *program);
void program_unref(const struct program *program);

void program_use_tensor(struct program *program, const struct tensor *tensor);
bool program_add_semaphore(struct program *program, const struct semaphore *semaphore,
                           GError **error);

/* Refuses a value outside `least` to `most`, under the name that the user gave it. */
bool program_check_range(struct origin origin, const char *key, uint32_t value, uint32_t least,
                         uint32_t most, GError **error);

/* cbs.c */

/* The buffer becomes all of its tensor's shard from `offset` on, with the tensor's pages. */
bool cb_back_with_tensor(struct cb *cb, uint32_t offset, GError **error);

/* Of one that is backed: how much of that room it takes. */
bool cb_set_backed_size(struct cb *cb, uint32_t total_bytes, GError **error);

bool program_add_cb(struct program *program, const struct cb *cb, GError **error);

/* Places the buffers that no tensor backs, and then the scratchpads, below `l1_limit`. */
bool program_place_cbs(struct program *program, uint32_t l1_limit, GError **error);

/* NULL if that core does not have it. */
const struct cb *program_cb(const struct program *program, unsigned core, unsigned index);

/* kernels.c */

/* Its lists are empty. The program owns it. */
struct kernel *program_new_kernel(struct program *program, struct origin origin);

/* Puts the newest kernel on its cores, once they, its RISC and its NOC are set. */
bool program_place_kernel(struct program *program, GError **error);

/* Checks the newest kernel, once it is complete. Adds a compute kernel's other two threads. */
bool program_finish_kernel(struct program *program, GError **error);

enum kernel_role { ROLE_WRITER, ROLE_READER, ROLE_COMPUTE, ROLE_STAND_IN };

/* In that order, and ended by NULL. */
extern const char *const KERNEL_ROLES[];

/* With the NOC, or the configuration, that upstream gives that role. */
void kernel_set_role(struct kernel *kernel, enum kernel_role role);

/* As upstream, a define of DST_ACCUM_MODE goes before fp32_dest_acc_en. */
bool kernel_has_32_bit_dst(const struct kernel *kernel);

/* Whether it only repeats the kernel before it. */
static inline bool kernel_is_later_thread(const struct kernel *kernel) {
    return kernel->risc == RISC_TRISC1 || kernel->risc == RISC_TRISC2;
}

/* In upstream's spelling, and ended by NULL. */
extern const char *const FIDELITY_NAMES[];
enum math_fidelity fidelity_of_name(unsigned position);
const char *fidelity_name(enum math_fidelity fidelity);

/* For an index, the buffer whose format the kernel is compiled with, or NULL. */
const struct cb *kernel_compiled_cb(const struct kernel *kernel, const struct program *program,
                                    unsigned index);

/* What the file of a source that is given as text is called. The same text has the same name. */
char *kernel_inline_name(const char *code);

bool kernel_add_named_arg(struct kernel *kernel, const char *name, uint32_t value,
                          struct origin origin, GError **error);
bool kernel_add_define(struct kernel *kernel, const char *name, const char *value,
                       struct origin origin, GError **error);

/* The list of one of its cores. NULL if it does not run there. */
struct word_list *kernel_runtime_args(const struct kernel *kernel, const struct chip *chip,
                                      unsigned core, struct origin origin, GError **error);
void kernel_free(struct kernel *kernel);

/* stand_ins.c */

/* In the order of enum stand_in_verb, and ended by NULL. */
extern const char *const STAND_IN_VERBS[];

/* An even share of its tensor for each core, or with no tensor any number of pages. */
void stand_in_split_pages(struct stand_in *stand_in);

/* `count` is how many of `pages` its maker set. */
bool stand_in_check_pages(const struct stand_in *stand_in, unsigned count, struct origin origin,
                          GError **error);

bool program_add_stand_in(struct program *program, const struct stand_in *stand_in, GError **error);
