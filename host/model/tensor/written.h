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
