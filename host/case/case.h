/*
 * A case, as read from its file: checked, with every tensor and buffer placed and every argument
 * worked out. Nothing after case_load() needs to doubt it, and nothing changes it.
 */
#pragma once

#include "host/base/options.h"
#include "host/model/finding_kind.h"
#include "host/model/tensor/tensor.h"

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
};

struct semaphore {
    unsigned id;
    struct origin origin;
    struct core_list cores;
    uint32_t initial_value;
};

struct named_arg {
    char *name;
    uint32_t value;
};

struct kernel {
    char *path;          /* of its source, as found */
    char *replaced_path; /* the source that --kernel-path took the place of, or NULL */
    struct origin origin;
    enum risc risc;
    unsigned noc;
    bool dynamic_noc;
    struct core_list cores;
    GArray *compile_time_args;       /* uint32_t */
    GArray *named_compile_time_args; /* struct named_arg */
    GPtrArray *defines;              /* "NAME=VALUE": the case's, with the options' over them */
    GPtrArray *include_paths;        /* the options', then the case's */
    GArray *common_runtime_args;     /* uint32_t */
    GPtrArray *runtime_args;         /* a GArray of uint32_t for each of `cores` */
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
};

/* One launch. */
struct program {
    GPtrArray *cbs;
    GPtrArray *semaphores;
    GPtrArray *kernels;
    GPtrArray *stand_ins;
};

/* An entry of `expected_findings` or of `waivers`. */
struct finding_pattern {
    enum finding_kind kind;
    char *file;    /* how a place's path ends; NULL for any */
    unsigned line; /* 0 for any */
    struct origin origin;
};

struct test_case {
    const char *path; /* interned */
    struct chip chip;
    struct allocator allocator;
    GPtrArray *tensors;
    GPtrArray *programs;
    GPtrArray *expected_findings; /* struct finding_pattern */
    GPtrArray *waivers;           /* struct finding_pattern */
    uint64_t instruction_limit;   /* 0 for the default */
    bool sanitize;                /* the options ask for it, or an expected finding needs it */
};

struct test_case *case_load(const char *path, const cradle_options *options, GError **error);

/* The same for bytes in memory. `path` names them, and relative paths start at its folder. */
struct test_case *case_parse(const char *path, const char *bytes, size_t size,
                             const cradle_options *options, GError **error);

/* Only the chip and the tensors: the case has no programs. */
struct test_case *case_parse_tensors(const char *path, const char *bytes, size_t size,
                                     const cradle_options *options, GError **error);
void case_free(struct test_case *test_case);

typedef struct test_case TestCase;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestCase, case_free)

/* NULL if that core does not have it. */
const struct cb *program_cb(const struct program *program, unsigned core, unsigned index);
