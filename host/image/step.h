/*
 * One run of the compiler or the linker, cached by everything that goes into it.
 *
 * The command and the bytes handed to it give a key. Under that key the cache lists the files that
 * the last such run depended on. Their contents extend the key, and under that lies the output.
 * Tools read and write files in memory, so there is no work folder for a killed build to leave.
 */
#pragma once

#include "host/image/strlist.h"
#include "host/image/toolchain.h"

/* What a step's command calls its files. The operands follow on from the first. */
#define STEP_OUTPUT "/dev/fd/3"
#define STEP_RULE "/dev/fd/4"
#define STEP_FIRST_OPERAND "/dev/fd/5"
enum { STEP_FIRST_OPERAND_FILE = 5 };

struct build_context {
    struct cache *cache;
    const struct toolchain *toolchain;
};

struct build_step {
    GPtrArray *command;
    struct bytes_list operands;
    const GPtrArray *folders; /* the -I paths of a compilation; NULL if it reads no sources */
    const char *suffix;       /* of the output's file */
    /* Called only if the step must run. It may change the command, but not its output. */
    void (*add_pch)(const struct build_context *build, GPtrArray *command, const void *context);
    const void *context;
};

static inline void step_operands_clear(struct bytes_list *operands) {
    list_clear_with(operands, g_bytes_unref);
}

typedef struct bytes_list StepOperands;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StepOperands, step_operands_clear)

struct build_output {
    GBytes *bytes;
    GBytes *rule; /* what the compiler's -MD wrote */
    char *messages;
    char *path; /* in the cache; NULL if it could not be kept */
};

void build_output_clear(struct build_output *output);
typedef struct build_output BuildOutput;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BuildOutput, build_output_clear)

/* If the tool fails, that is bad input, and the message is what it printed. */
bool step_run(const struct build_context *build, const struct build_step *step,
              struct build_output *output, GError **error);

/* The same, but only from the cache. */
bool step_find_cached(const struct build_context *build, const struct build_step *step,
                      struct build_output *output);

/* The outputs that one series of steps has found in the cache. Images have many steps in common. */
struct step_memo *step_memo_new(void);
void step_memo_free(struct step_memo *memo);

typedef struct step_memo StepMemo;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StepMemo, step_memo_free)
