/*
 * Addresses, as upstream's allocator gives them: in DRAM upwards, in L1 downwards from the top, and
 * the same in every bank.
 */
#pragma once

#include "host/model/tensor/tensor.h"

/* Sets the stride, the size and the address of a tensor that has its spread. */
bool allocate(struct allocator *allocator, struct tensor *tensor, GError **error);

/* Says that the tensor goes past MAX_TENSOR_BYTES. */
bool refuse_size(const struct tensor *tensor, GError **error);
