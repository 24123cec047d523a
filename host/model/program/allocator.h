/*
 * Tensors' addresses, as upstream's allocator gives them: in DRAM upwards, in L1 downwards from the
 * top, and the same in every bank. Host tensors, too, get addresses: in NODE_HOST. The chip's
 * L1_SMALL is allocated apart, for tensors that ask for it or whose address lies there.
 */
#pragma once

#include "host/base/heap.h"
#include "host/model/tensor/tensor.h"

/* One for each memory, and then this. */
enum { HEAP_L1_SMALL = MEMORY_HOST + 1, HEAP_COUNT };

struct allocator {
    const struct chip *chip;
    struct heap heaps[HEAP_COUNT];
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

/* The lowest address that a tensor has in L1, or else where L1_SMALL starts or L1 ends. */
uint32_t allocator_l1_limit(const struct allocator *allocator);
