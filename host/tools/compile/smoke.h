/* The smoke test: does a kernel compile, with no case to give it its arguments? */
#pragma once

#include "host/base/list.h"
#include "host/base/options.h"
#include "host/image/image.h"
#include "host/image/step.h"

/* What a kernel is built for: one RISC, or a compute kernel's three. */
struct smoke_riscs {
    enum risc first;
    unsigned count;
};

#define SMOKE_COMPUTE ((struct smoke_riscs){RISC_TRISC0, CRADLE_TRISCS})

static inline const char *smoke_riscs_name(struct smoke_riscs riscs) {
    return riscs.count > 1 ? KERNEL_ROLES[ROLE_COMPUTE] : risc_name(riscs.first);
}

/* The caller fills the first part, and smoke_open() the second. */
struct smoke {
    const cradle_options *options;
    char *risc;                    /* or "compute"; NULL to go by each kernel's text and name */
    char *args;                    /* "1,2,0x30"; NULL for placeholders */
    GPtrArray *named_args;         /* "NAME=VALUE"; any others are placeholders */
    char *data_format;             /* of every buffer; NULL for bfloat16 */
    char *math_fidelity;           /* NULL for the default */
    struct compute_config compute; /* its switches; smoke_open() adds the fidelity */

    struct chip chip;
    struct smoke_riscs given_riscs; /* of `risc`; else none */
    struct program program;
    struct tensor *interleaved, *sharded; /* for tensor::NAME: in DRAM, and in L1 */
    GPtrArray *defines;                   /* "NAME=VALUE" */
    struct word_list given_args;          /* of `args`, if that was given */
    struct named_arg_list given_named_args;
    struct cache *cache;
    struct toolchain *toolchain;
};

bool smoke_open(struct smoke *smoke, GError **error);
void smoke_close(struct smoke *smoke);

enum smoke_outcome {
    SMOKE_COMPILES,
    SMOKE_NEEDS_INPUT,  /* real arguments, defines or an include path */
    SMOKE_UNSUPPORTED,  /* it uses something that Cradle lacks */
    SMOKE_OUT_OF_SCOPE, /* multi-chip */
    SMOKE_ERROR,        /* its own: bad C++, too much data, an instruction that the board lacks */
    SMOKE_OUTCOME_COUNT,
};

struct smoke_verdict {
    char *path;
    bool named; /* outright, not found in a folder */

    enum smoke_outcome outcome;
    enum cradle_status status;
    char *cause;    /* in a few words; NULL if it compiles */
    char *messages; /* the compiler's */
    struct smoke_riscs riscs;
    uint32_t code_bytes; /* of all its images, which share the room */
    uint32_t data_bytes; /* of the one that has most */
    GPtrArray *sources;  /* as in struct image; NULL if it does not build */
    GPtrArray *editor_command;
    struct kernel guess; /* only the compile-time arguments and the spec that were made up for it */
};

void smoke_verdict_free(struct smoke_verdict *verdict);
void smoke_guess_clear(struct kernel *guess);

/* Owns its verdicts. */
struct smoke_verdict_list LIST_OF(struct smoke_verdict *);
void smoke_verdict_list_clear(struct smoke_verdict_list *verdicts);
typedef struct smoke_verdict_list SmokeVerdictList;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SmokeVerdictList, smoke_verdict_list_clear)

/*
 * Adds a verdict, with only its first part filled, for each file that is named and each
 * source under a folder that defines a kernel. To find none is an error.
 */
bool smoke_find(const GPtrArray *paths, struct smoke_verdict_list *verdicts, GError **error);

/* May run in several threads at once. */
void smoke_test(const struct smoke *smoke, struct smoke_verdict *verdict);
