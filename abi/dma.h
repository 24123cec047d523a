/*
 * The work on transfers that the plugin does for the firmware, many times as fast as a guest can:
 * it queues a burst of plain requests, and it moves every byte.
 *
 * The MMU does not see the plugin, so that sets PTE_DIRTY itself, in the launch's `page_tables`.
 */
#pragma once

#include "abi/guest.h"
#include "abi/port.h"

enum { PTE_DIRTY = 1 << 7 };

/* The bits of remote_high that name a unicast's tile. */
#define TILE_BITS (CRADLE_TILE_MASK << CRADLE_TILE_SHIFT)

/*
 * A transfer's traits have one bit set in each of three fields, so that a wait can pick out its own
 * with a mask. The top byte is the node at the far end, or NODE_NONE for a multicast.
 */
enum { TRAIT_CLASS_SHIFT = 16, TRAIT_NOC_SHIFT = 20, TRAIT_NODE_SHIFT = 24 };

struct transfer {
    uint32_t op;
    uint32_t traits;
    uint32_t serial;
    uint32_t tile; /* the request's remote_high */
    uint32_t size;
    uint32_t from; /* a pointer, or the value */
    uint32_t to;   /* a pointer; for a multicast, the address in each core */
};

static inline uint32_t transfer_node(const struct transfer *transfer) {
    return transfer->traits >> TRAIT_NODE_SHIFT;
}

/* Addresses between which any transfer is within bounds. */
struct window {
    uint32_t start;
    uint32_t length;
    uint32_t memory; /* a pointer to `start` */
};

static inline bool window_holds(const struct window *window, uint32_t address, uint32_t size) {
    uint32_t offset = address - window->start;
    return offset <= window->length && size <= window->length - offset;
}

/*
 * Requests like the first, up to one that is out of bounds or misaligned, or that reaches an area
 * first. Each becomes a transfer, and under LAUNCH_LOG an unsent event. The windows follow them.
 */
struct burst {
    GUEST(const struct cradle_request) requests;
    uint32_t most;
    uint32_t op; /* these two have the command buffer's state filled in */
    uint32_t size;
    uint32_t held_tile; /* for an op with CRADLE_STATE_TILE */
    uint32_t traits;    /* but for the node */
    uint32_t serial;    /* of the first */
    GUEST(struct window) near;
    GUEST(struct window) far;  /* by node */
    GUEST(uint16_t) writes_to; /* counts the writes, by node */
    GUEST(struct transfer) transfers;
};

/* The doorbells of abi/plugin.h say which fields are used. */
struct dma_exchange {
    uint32_t to;
    uint32_t from;
    uint32_t bytes;
    GUEST(const struct transfer) transfers;
    uint32_t count;
    struct burst burst;
    uint32_t cost; /* the plugin adds to it, in instructions that would take as long */
};
