/*
 * Counts the wrong elements of a tensor, and describes them.
 *
 * Call mismatch_tally_init(), add each wrong element, and then describe the result.
 */
#pragma once

#include "host/model/tensor/contents.h"
#include "host/model/tensor/pages.h"
#include "host/model/tensor/wrong_map.h"

enum { LISTED_ELEMENTS = 5 };

struct wrong_element {
    uint32_t line;
    uint32_t column;
    uint32_t got; /* plain elements */
    uint32_t wanted;
    bool is_padding;
    bool unwritten;
};

/* A correlation that fails, and the error up to which elements were not counted as wrong. */
struct low_pcc {
    double pcc;
    double harmless_error;
};

struct mismatch_tally {
    uint64_t logical;
    uint64_t padding;
    uint64_t unwritten;
    struct wrong_element listed[LISTED_ELEMENTS];
    struct wrong_map map;
};

void mismatch_tally_init(struct mismatch_tally *tally, const struct tensor *tensor);
void mismatch_tally_add(struct mismatch_tally *tally, const struct wrong_element *element);

static inline uint64_t mismatch_tally_count(const struct mismatch_tally *tally) {
    return tally->logical + tally->padding;
}

/* Of a tally that is not empty. `low_pcc` is the correlation, if that is what failed. */
struct tensor_difference *mismatch_tally_describe(const struct mismatch_tally *tally,
                                                  const struct pages *pages,
                                                  const struct tolerance *tolerance,
                                                  const struct low_pcc *low_pcc);
