#include "firmware/dma.h"

#include <string.h>

#include "firmware/preempt.h"

/* The RISC that is running pays for what all have added, so this is a small part of any budget. */
enum { COST_PER_CHARGE = MILLION / 16 };

static struct dma_exchange *const dma = &((struct launch *)CRADLE_ARENA_BASE)->dma;

/* QEMU's watchpoints see only the guest's own accesses. */
RARE static void copy_in_guest(uint32_t to, uint32_t from, uint32_t bytes) {
    if ((to | from | bytes) % sizeof(uint32_t) != 0 || to - from < bytes) {
        memmove((void *)to, (const void *)from, bytes);
        return;
    }
    for (uint32_t done = 0; done < bytes; done += sizeof(uint32_t))
        *(uint32_t *)(to + done) = *(const uint32_t *)(from + done);
}

PER_TRANSFER void dma_copy(uint32_t to, uint32_t from, uint32_t bytes) {
    if (unlikely(launch->flags & LAUNCH_PRECISE)) {
        copy_in_guest(to, from, bytes);
        return;
    }
    dma->to = to;
    dma->from = from;
    dma->bytes = bytes;
    ring_doorbell(DOORBELL_COPY);
}

PER_TRANSFER void dma_copy_all(const struct transfer *transfers, uint32_t count) {
    dma->transfers = transfers;
    dma->count = count;
    ring_doorbell(DOORBELL_COPY_ALL);
}

void dma_poison(uint32_t to, uint32_t bytes) {
    dma->to = to;
    dma->bytes = bytes;
    ring_doorbell(DOORBELL_POISON);
}

void dma_discard(uint32_t start, uint32_t bytes) {
    dma->to = start;
    dma->bytes = bytes;
    ring_doorbell(DOORBELL_DISCARD);
}

PER_TRANSFER uint32_t dma_queue_burst(struct burst burst) {
    dma->burst = burst;
    ring_doorbell(DOORBELL_BURST);
    return dma->count;
}

PER_TRANSFER bool dma_is_due(void) {
    return dma->cost >= COST_PER_CHARGE;
}

RARE void dma_charge(struct thread *thread) {
    uint32_t cost = dma->cost;
    dma->cost = 0;
    preempt_charge_native(thread, cost);
}
