/* Shapes, and positions within them. */
#pragma once

#include "host/model/tensor/tensor.h"

/* UINT64_MAX if it would be more. */
uint64_t shape_volume(const struct shape *shape);

/* Counted from the end: 0 is the width. A shape has any number of leading ones. */
static inline uint32_t shape_from_end(const struct shape *shape, unsigned back) {
    return back < shape->rank ? shape->dims[shape->rank - 1 - back] : 1;
}

/* Whether they are equal, ignoring leading ones. */
bool shapes_agree(const struct shape *one, const struct shape *other);

/* The coordinates of the element that comes at `index` in row-major order. */
struct shape shape_position(const struct shape *shape, uint64_t index);

/* "[2, 3]" */
char *shape_text(const struct shape *shape);
