/* The calls that were inlined in an image, with what the optimiser knew of their arguments. */
#pragma once

#include "host/image/image.h"

/* A place in one of the user's files. */
struct source_position {
    const char *file; /* interned */
    unsigned line;
    unsigned column; /* in bytes, from 1 */
};

struct source_position_list LIST_OF(struct source_position);

struct inlined_call {
    const char *function;                /* without a template's arguments */
    struct word_list constants;          /* that its first parameter takes; none if it varies */
    struct source_position_list callers; /* the user's calls that lead to it, innermost first */
};

/* The call lasts only as long as the visit, which must not query the image. */
void image_visit_inlined_calls(const struct image *image,
                               void (*visit)(const struct inlined_call *call, void *context),
                               void *context);
