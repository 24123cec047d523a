/* Which bytes of a tensor hold values. Their contents cannot tell, since poison is a value too. */
#pragma once

#include "host/model/tensor/tensor.h"

enum written_kind {
    WRITTEN_NOTHING,
    WRITTEN_ELEMENTS,     /* the logical ones; the rest is padding with no value */
    WRITTEN_PAGES,        /* only what lies between pages has none */
    WRITTEN_ALL_BUT_GAPS, /* as a launch left it */
};

/* Snapshots store these as they are. */
struct written_gap {
    uint32_t node;
    uint32_t address;
    uint32_t size;
    uint32_t is_padding;
};

struct written_gap_list LIST_OF(struct written_gap);

struct written {
    enum written_kind kind;
    struct written_gap_list gaps;
};

struct written written_copy(const struct written *written);

/* In these two, `flags` has one for each logical element, in row-major order. */

/* Sets those of elements with a byte that has no value. Returns whether there are any. */
bool written_flag_gaps(const struct written *written, const struct tensor *tensor, bool *flags);
void written_add_gaps(struct written *written, const struct tensor *tensor, const bool *flags);
