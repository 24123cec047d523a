/* The values that a tensor is given or is expected to hold: storing them, and comparing them. */
#pragma once

#include "host/model/tensor/npy.h"

enum values_kind {
    VALUES_NONE, /* never written, or not compared */
    VALUES_FILE,
    VALUES_FILL,
    VALUES_ARANGE,
    VALUES_RANDOM,
    VALUES_TENSOR, /* another tensor's initial data */
    VALUES_ARRAY,  /* in memory */
};

struct tensor_values {
    enum values_kind kind;
    char *path;
    double number; /* the fill, the first of the range, or the seed */
    const struct contents *other;
    const struct npy *array;
    struct origin origin;
};

/* Bit-exact unless one of the three is given. */
struct tolerance {
    bool has_atol, has_rtol, has_pcc;
    double atol, rtol, pcc;
};

struct contents {
    const struct tensor *tensor;
    struct tensor_values elements;
    struct tensor_values padding; /* a fill; VALUES_NONE for poison */
};

struct expectation {
    /* Its padding is not compared, but affects the exponents of block floats. */
    struct contents contents;
    struct tensor_values padding; /* a fill, or VALUES_NONE */
    struct tolerance tolerance;
};

/* All that can be checked without reading elements. Other tensors that it names are laid out. */
bool contents_check(const struct contents *contents, GError **error);

/* Writes the whole of each extent: data, padding, and poison wherever there is neither. */
bool contents_store(const struct contents *contents, const struct tensor_view *view,
                    GError **error);

/* How an output differs from what is expected. */
struct tensor_difference {
    char *summary;              /* one sentence */
    GPtrArray *details;         /* lines: the first few elements, then a map of tiles or rows */
    struct page_location first; /* the first wrong byte */
    double relative_error; /* of floats: the largest error over the largest value; else infinity */
};

/* Whether there is anything to compare. */
bool expectation_is_set(const struct expectation *expected);

/* Leaves `*difference` NULL if the tensor is as expected. */
bool expectation_compare(const struct expectation *expected, const struct tensor_view *view,
                         struct tensor_difference **difference, GError **error);
void difference_free(struct tensor_difference *difference);
