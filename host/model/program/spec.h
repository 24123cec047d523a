/*
 * What Metal 2.0 adds to a kernel: named arguments and bindings, which its text reaches as
 * args::NAME, dfb::NAME and so on, and an entry that may take the place of kernel_main.
 *
 * Its maker fills the kernel's plain lists of arguments with the varargs, and adds the names.
 * program_finish_kernel() then puts the names' words into the run-time lists, in upstream's order:
 *
 *     per core       named arguments; varargs
 *     common         named arguments; each tensor's address and run-time words; each scratchpad's
 *                    address; varargs
 *     compile time   varargs; each tensor's words, which only spec_compile_time_args() has
 */
#pragma once

#include "host/model/program/entry.h"
#include "host/model/program/program.h"

enum arg_list { ARGS_COMPILE_TIME, ARGS_PER_CORE, ARGS_COMMON, ARG_LISTS };

/* A case's key for the named arguments of each list. Ended by NULL. */
extern const char *const NAMED_ARG_KEYS[];

/* A compile-time one is an array: the others are the kernel's `named_compile_time_args`. */
struct spec_arg {
    const char *name; /* interned */
    enum arg_list list;
    bool is_array;
    unsigned size;          /* in words */
    struct word_list words; /* under ARGS_PER_CORE, those of each of the kernel's cores in turn */
    struct origin origin;
};

enum binding_kind { BINDING_DFB, BINDING_TENSOR, BINDING_SEM, BINDING_SCRATCH, BINDING_KINDS };

/* The namespace of each kind, which is also its key in a case. Ended by NULL. */
extern const char *const BINDING_NAMESPACES[];

struct name_list LIST_OF(const char *);

struct binding {
    enum binding_kind kind;
    const char *name; /* interned */
    struct origin origin;
    uint32_t number;         /* a buffer's index, a semaphore's id or a scratchpad's bytes */
    enum data_format format; /* of a scratchpad, if it `has_format` */
    bool has_format;
    const struct tensor *tensor; /* NULL for a sequence */
    bool dynamic_shape;          /* a sharded tensor's shape comes at run time */
    struct name_list members;    /* of a sequence: other tensor bindings, interned */

    /* Set when it is added. */
    struct word_list compile_time_words;
    struct word_list common_words;
    const struct scratchpad *scratchpad;
};

struct spec_arg_list LIST_OF(struct spec_arg);
struct binding_list LIST_OF(struct binding);

/* Reference-counted: a compute kernel's threads share one. */
struct kernel_spec {
    struct spec_arg_list args;
    struct binding_list bindings; /* by kind, and then as added */
    struct entry *entry;          /* NULL if the kernel has its own kernel_main */
};

/* Makes it a Metal 2.0 kernel, if it is not one yet. */
struct kernel_spec *kernel_spec_of(struct kernel *kernel);
void kernel_spec_unref(struct kernel_spec *spec);

/* These take the lists that they are given, even if they fail. */
void kernel_add_spec_arg(struct kernel *kernel, struct spec_arg arg);
bool kernel_add_binding(struct kernel *kernel, struct binding binding, GError **error);

/* With the words that describe it. */
bool binding_set_tensor(struct binding *binding, const struct tensor *tensor, GError **error);

/* Reads the kernel's source. If that has an entry, it is a Metal 2.0 kernel. */
bool kernel_find_entry(struct kernel *kernel, GError **error);

/* Whether any of its lists has that name. */
bool kernel_has_named_arg(const struct kernel *kernel, const char *name);
const struct binding *spec_binding(const struct kernel_spec *spec, enum binding_kind kind,
                                   const char *name);

/* Where their words start in their list. With NULL, where the words of the last one end. */
unsigned spec_arg_offset(const struct kernel_spec *spec, enum arg_list list,
                         const struct spec_arg *arg);
unsigned spec_common_offset(const struct kernel_spec *spec, const struct binding *binding);
unsigned spec_compile_time_offset(const struct kernel *kernel, const struct binding *binding);

/* Where the varargs start in a run-time list of a finished kernel, which need not have a spec. */
unsigned kernel_first_vararg(const struct kernel *kernel, enum arg_list list);

/* The whole list, for list_clear(). */
struct word_list spec_compile_time_args(const struct kernel *kernel);

/* For program_finish_kernel(): the host's checks, then the run-time lists and the scratchpads. */
bool spec_check(const struct program *program, const struct kernel *kernel, GError **error);
void spec_lay_out(struct program *program, struct kernel *kernel);

/* For program_place_cbs(), once the scratchpads have their addresses. */
void spec_pass_scratchpads(struct kernel *kernel);

/* How to give the kernel a name that it lacks, in its maker's words. ARG_LISTS is any list. */
const char *spec_advice_on_arg(const struct kernel *kernel, enum arg_list list);
const char *spec_advice_on_binding(const struct kernel *kernel, enum binding_kind kind);
