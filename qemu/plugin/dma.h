/* The answers to the doorbells of abi/dma.h. */
#pragma once

#include "qemu/plugin/plugin.h"

void dma_copy(void);
void dma_copy_all(void);
void dma_poison(void);
void dma_discard(void);
void dma_queue_burst(void);

/* For any write of the plugin's to the memory of the nodes. */
void dma_mark_written(uint32_t address, uint32_t bytes);
