/*
 * A first case for a kernel, from what its text shows. Nothing here needs to be right: every guess
 * is written down beside the variable that it is for, and the user corrects it.
 *
 *     parse.c follows the kernel's statements; values.c guesses; write.c lays the case out.
 */
#pragma once

#include <stdint.h>

#include "host/base/list.h"
#include "host/base/options.h"

enum scaffold_list { LIST_COMPILE_TIME, LIST_NAMED, LIST_COMMON, LIST_RUNTIME, LIST_COUNT };

enum { NO_NUMBER = -1, ACCESSOR_WORDS = 2 /* of an interleaved tensor */ };

/* All names are interned. */
struct scaffold_argument {
    enum scaffold_list list;
    unsigned index;
    const char *key;  /* of a named argument */
    const char *name; /* of the variable that takes it, or "" */
    bool is_accessor;
    struct scaffold_tensor *tensor;     /* whose accessor or address it is */
    struct scaffold_resource *resource; /* whose number it is */
    const char *value;                  /* as the case will have it */
};

struct scaffold_tensor {
    const char *name;
};

/* A circular buffer or a semaphore. */
struct scaffold_resource {
    const char *name;
    int number; /* NO_NUMBER until one is picked for an argument */
    bool pushed, waited_for;
};

struct scaffold_argument_list LIST_OF(struct scaffold_argument *);
struct scaffold_tensor_list LIST_OF(struct scaffold_tensor *);
struct scaffold_resource_list LIST_OF(struct scaffold_resource *);

/* Owns the items of its lists. */
struct scaffold {
    struct scaffold_argument_list arguments;
    struct scaffold_tensor_list tensors;
    struct scaffold_resource_list buffers, semaphores;
    bool is_compute;
    bool has_rows;      /* rather than tiles */
    bool reads, writes; /* over the NOC */
    bool has_gaps;      /* something in the text could not be followed */
    bool counts_pages;  /* an argument was taken for the number of pages */
};

void scaffold_parse(struct scaffold *scaffold, const char *code);

/* The tensor that goes with a variable such as `src_addr`. It is always a new one. */
struct scaffold_tensor *scaffold_add_tensor(struct scaffold *scaffold, const char *variable);

/* Whether a variable's name suggests a buffer's index. A helper elsewhere may be its only user. */
bool scaffold_names_buffer(const char *variable);

void scaffold_guess_values(struct scaffold *scaffold);

/* `source` is the kernel's path as the case names it, and `defines` are "NAME=VALUE". */
char *scaffold_write(const struct scaffold *scaffold, const char *source, const char *folder,
                     const cradle_options *options, const GPtrArray *defines);

/* Relative if it lies under the folder, and else absolute. */
char *scaffold_relative_path(const char *folder, const char *path);

/* All three steps. The case is to lie in `folder`. */
char *scaffold_case(const char *kernel_path, const char *folder, const cradle_options *options,
                    GError **error);
