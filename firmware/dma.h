/* Moves bytes within the memory of the nodes, by way of the plugin (abi/dma.h). */
#pragma once

#include "firmware/chip.h"

/* As memmove(). */
void dma_copy(uint32_t to, uint32_t from, uint32_t bytes);

/* Copies each in turn. A debugger's watchpoints do not see it. */
void dma_copy_all(const struct transfer *transfers, uint32_t count);

void dma_poison(uint32_t to, uint32_t bytes);

/* Frees QEMU's copy of those pages. What they hold afterwards is undefined. */
void dma_discard(uint32_t start, uint32_t bytes);

/* Returns how many requests it has queued. */
uint32_t dma_queue_burst(struct burst burst);

/* Whether the plugin's work has added up to enough to be worth charging. */
bool dma_is_due(void);
void dma_charge(struct thread *thread);
