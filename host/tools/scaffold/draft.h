/*
 * A case in the making. All names are interned.
 *
 *     survey.c learns what a kernel asks for; values.c guesses a value for each argument;
 *     buffers.c joins the kernels' buffers; repair.c changes guesses until the draft builds;
 *     write.c lays it out as YAML.
 */
#pragma once

#include "host/image/image.h"
#include "host/tools/compile/smoke.h"

/* In the order in which a case has them. */
enum draft_list {
    LIST_COMPILE_TIME,
    LIST_NAMED_COMPILE_TIME,
    LIST_COMMON,
    LIST_RUNTIME,
    LIST_NAMED_RUNTIME,
    LIST_FIRST_BINDING, /* and then one for each further enum binding_kind */
};

enum draft_use { USE_NUMBER, USE_ACCESSOR, USE_ADDRESS, USE_TENSOR, USE_BUFFER, USE_SEMAPHORE };

enum { ACCESSOR_WORDS = 2 /* of an interleaved tensor */, DRAFT_PAGE_BYTES = 2048 };

/* Patterns for the text that comes just before an operand. */
#define BEFORE_SEMAPHORE_ID "\\b(?:get_semaphore|Semaphore)\\b[^();]*\\("
#define BEFORE_BUFFER_INDEX "\\b(?:cb_\\w+_(?:back|front)|(?:Circular|Dataflow)Buffer \\w+)\\("
#define BEFORE_BASE_ADDRESS                                                                        \
    "(?:\\bTensorAccessor\\b(?:<[^<>;]*>|[^,;<])*,|\\bbank_base_address\\s*=)"

struct draft_tensor {
    const char *name;
    bool is_output;
    bool has_rows; /* rather than tiles */
    bool in_l1;
    bool sharded;
    uint32_t row_bytes; /* 0 for PAGE_BYTES */
};

/* A circular buffer, as one kernel uses it. Those that have the same index are the same. */
struct draft_buffer {
    const char *name; /* or "" */
    unsigned index;
    bool is_free; /* an argument gives the index, and none has been chosen for good */
    bool pushed, waited_for;
};

struct draft_argument {
    enum draft_list list;
    unsigned index;
    const char *key;  /* of a named argument or a binding; else NULL */
    const char *name; /* the key, the variable that takes it, or "" */
    enum draft_use use;
    const char *value;           /* of a number or a semaphore, as the case has it */
    unsigned array_size;         /* 0 unless it is an array */
    struct draft_tensor *tensor; /* NULL until one is chosen */
    struct draft_buffer *buffer;
};

struct draft_kernel {
    const char *source; /* its path, as the case names it */
    char *text;         /* with the headers beside it */
    struct smoke_verdict *verdict;
    enum kernel_role role;
    struct LIST_OF(struct draft_argument *) arguments; /* in order; owned */
    struct LIST_OF(struct draft_buffer *) buffers;     /* owned */
    bool reads, writes;                                /* over the NOC */
    bool counts_pages;                                 /* an argument was taken for their number */
    bool has_runtime_indices;                          /* it works out some index as it runs */
    bool has_unknown_buffer;                           /* one of those is a buffer's */
    char *problem;                                     /* why it does not build, or NULL */
};

struct draft {
    const char *folder; /* the case's */
    const struct smoke *smoke;
    struct LIST_OF(struct draft_kernel *) kernels; /* owned */
    struct LIST_OF(struct draft_tensor *) tensors; /* owned */
    const char *semaphores[CRADLE_SEMAPHORES];     /* a name or "" for each id in use; else NULL */
    bool has_every_buffer;                         /* until it is known which are used */
};

/* survey.c: the names that `cradle compile` found the kernel to need. */
void survey_names(struct draft *draft, struct draft_kernel *kernel);

/* The compile-time arguments that the compiler's messages miss. Returns whether any is new. */
bool survey_errors(struct draft *draft, struct draft_kernel *kernel, const char *messages);

/* Runtime arguments, buffers and semaphores. */
void survey_image(struct draft *draft, struct draft_kernel *kernel, const struct image *image);

/* values.c: gives a value, a buffer or a semaphore to a new argument. */
void guess_argument(struct draft *draft, struct draft_kernel *kernel,
                    struct draft_argument *argument);

/* Gives a tensor to each argument that lacks one, and joins addresses with their accessors. */
void guess_tensors(struct draft *draft, struct draft_kernel *kernel);

/* buffers.c: the kernel's buffer of that index, which is added if it is new. */
struct draft_buffer *draft_buffer_at(struct draft_kernel *kernel, unsigned index, const char *name);
struct draft_buffer *draft_add_free_buffer(struct draft_kernel *kernel, const char *name);

/* Chooses the free buffers' indices, so that one kernel's output is the next one's input. */
void draft_join_buffers(const struct draft *draft);

/* What all the kernels do with that index. Its name is NULL if none has it. */
struct draft_buffer draft_buffer_of_all(const struct draft *draft, unsigned index);

/*
 * repair.c: changes the kernel's guesses until it builds, and returns its images. If it never does,
 * there are none, and the kernel has its `problem`; a later call then only tries it as it is. Fails
 * only if the compiler cannot be run.
 */
bool draft_build(struct draft *draft, struct draft_kernel *kernel, struct image_list *images,
                 GError **error);

/* write.c: with `only`, the other kernels are left out. */
char *draft_write(const struct draft *draft, const struct draft_kernel *only);

/* From the folder, so that the case can move with its kernels. An absolute path outside it stays
 * so. */
char *draft_relative_path(const char *folder, const char *path);
