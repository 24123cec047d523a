/* NumPy's .npy files: arrays of bools, integers and floats, in any version and order. */
#pragma once

#include "host/model/tensor/format.h"

struct npy {
    struct number_type type;
    struct shape shape; /* a scalar's is [1] */
    bool fortran_order;
    const uint8_t *data; /* all there, and nothing after it */
};

/* `array` points into `bytes`. `name` is for messages. */
bool npy_parse(struct npy *array, const uint8_t *bytes, size_t size, const char *name,
               GError **error);

/* Where the element that is `index` in row-major order lies. */
const uint8_t *npy_element(const struct npy *array, uint64_t index);

/* What comes before the data of a row-major array. */
GString *npy_header(struct number_type type, const struct shape *shape);
