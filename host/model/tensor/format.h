/*
 * What the rest of this folder needs to know of data formats.
 *
 * Outside a page, elements are "plain": one after another, in the host's byte order. A plain block
 * float is a float32; every other dtype is itself.
 */
#pragma once

#include "host/model/tensor/tensor.h"

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN); /* as the guest is */

/* The letters are NumPy's, but for bfloat16. */
enum number_kind {
    NUMBER_BOOL = 'b',
    NUMBER_SIGNED = 'i',
    NUMBER_UNSIGNED = 'u',
    NUMBER_FLOAT = 'f',
    NUMBER_BFLOAT = 'V',
};

struct number_type {
    enum number_kind kind;
    unsigned bytes;
    bool big_endian;
};

/* Whether a tensor can have it. */
bool format_is_dtype(enum data_format format);

struct number_type format_plain_type(enum data_format dtype);

static inline bool number_is_float(struct number_type type) {
    return type.kind == NUMBER_FLOAT || type.kind == NUMBER_BFLOAT;
}
