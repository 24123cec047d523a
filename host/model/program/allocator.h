/*
 * Tensors' addresses, as upstream's allocator gives them: in DRAM upwards, in L1 downwards from the
 * top, and the same in every bank. Host tensors, too, get addresses: in NODE_HOST.
 */
#pragma once

#include "host/base/heap.h"
#include "host/model/tensor/tensor.h"

struct allocator {
    const struct chip *chip;
    struct heap heaps[MEMORY_HOST + 1];
    GQueue tensors;    /* oldest first; borrowed */
    GHashTable *links; /* each tensor's in that queue */
};

void allocator_init(struct allocator *allocator, const struct chip *chip);
void allocator_clear(struct allocator *allocator);

/* For a tensor that is laid out. It keeps an address that it has, and otherwise gets one. */
bool allocator_take(struct allocator *allocator, struct tensor *tensor, GError **error);
void allocator_release(struct allocator *allocator, const struct tensor *tensor);

/* Oldest first. The list is the caller's. */
struct tensor_list allocator_tensors(const struct allocator *allocator);

/* The lowest address that a tensor has in L1, or else its end. */
uint32_t allocator_l1_limit(const struct allocator *allocator);
