/* A .npy file that a case names, mapped rather than read. */
#pragma once

#include "host/model/tensor/contents.h"

struct array_file {
    GMappedFile *mapping;
    struct npy array;
    size_t released; /* bytes at its start that are no longer resident */
};

/* For a tensor of `dtype`, to which uint16 means raw bits if it is bfloat16. */
bool array_file_open(struct array_file *file, const struct tensor_values *values,
                     enum data_format dtype, GError **error);
void array_file_close(struct array_file *file);

/*
 * `count` numbers from `first` on, in row-major order: in place, or else gathered in `scratch`.
 * Reading a file from start to end keeps little of it resident.
 */
const void *array_file_read(struct array_file *file, uint64_t first, size_t count, void *scratch);

typedef struct array_file ArrayFile;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ArrayFile, array_file_close)
