/*
 * The values that are given for a tensor, as plain elements in row-major order. They are made a
 * slab at a time, so that no second copy of a tensor is ever held.
 */
#pragma once

#include "host/model/tensor/contents.h"
#include "host/model/tensor/paging.h"

struct value_source;

/* Checks all that can be checked without reading elements. `values` is one of the contents' two. */
struct value_source *source_open(const struct contents *contents,
                                 const struct tensor_values *values, GError **error);
void source_free(struct value_source *source);

/*
 * Up to SLAB_ELEMENTS elements, which last until the next call. NULL if one of them does not fit
 * the tensor's dtype.
 */
const void *source_read(struct value_source *source, uint64_t first, size_t count, GError **error);

/* The same as they are once stored: block floats lose digits. */
const void *source_read_stored(struct value_source *source, uint64_t first, size_t count,
                               GError **error);

/* A fill, such as a tensor's padding, as one plain element; 0 for VALUES_NONE. */
uint32_t source_fill_element(const struct tensor *tensor, const struct tensor_values *fill);

typedef struct value_source Source;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)
