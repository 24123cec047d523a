/* The sanitizer's record of an access: who touched memory, where in the code, and when. */
#pragma once

#include "host/analysis/sanitize/call_sites.h"
#include "host/analysis/sanitize/clock.h"

enum action {
    /* Complete at once. */
    ACTION_LOAD,
    ACTION_STORE,
    ACTION_ATOMIC, /* a store that does not race with other atomics */
    ACTION_COPY,
    ACTION_UNPACK,
    ACTION_PACK,
    ACTION_SEMAPHORE_SET,
    ACTION_SEMAPHORE_WAIT,
    ACTION_CB_RESERVE,
    ACTION_CB_PUSH,
    ACTION_CB_WAIT,
    ACTION_CB_POP,
    ACTION_CB_SET,
    /* Transfers, which last until something shows that they are over. */
    ACTION_READ,
    ACTION_WRITE,
    ACTION_INLINE_WRITE,
    ACTION_INCREMENT,
};
enum { TRANSFER_ACTIONS = ACTION_INCREMENT + 1 - ACTION_READ };

/* What an access does to some bytes. Updates commute with each other, and with nothing else. */
enum effect { EFFECT_READS, EFFECT_WRITES, EFFECT_UPDATES };

enum { WORD_BYTES = 4 };

struct range {
    unsigned node;
    uint32_t address;
    uint32_t size;
};

/* A transfer's way through the NOC. `node` is its far end. */
struct noc_route {
    uint8_t noc;
    uint8_t vc;
    uint8_t node;
    uint8_t trid;
    bool posted;
    bool multicast;
    bool loopback; /* a multicast's copy for its sender */
};

/* The hand-overs that an agent last acquired. Either may be NULL. */
struct last_sync {
    const struct call_site *buffer; /* a push or a pop */
    const struct call_site *signal;
};

/*
 * One transfer to one node, one copy, or all the loads or stores that an agent makes at one call
 * site within an interval: the time between two of its synchronizations or transfers.
 */
struct access {
    /* Of the last in the interval. It has a clock snapshot only if it may be a signal. */
    struct moment moment;
    const struct call_site *call_site;
    struct last_sync last_sync;
    uint64_t event;
    uint32_t start;       /* the agent's time at the first */
    uint32_t from;        /* a source, an increment's amount, or the word that a store left */
    uint32_t to;          /* its destination */
    uint32_t size;        /* of each */
    uint32_t sibling;     /* the same multicast, to the next core */
    uint32_t history;     /* of bytes that it has filled, once there are any */
    uint16_t over_for[2]; /* for reading and for writing: 1 + an agent that knows it is over */
    uint8_t from_node;
    uint8_t to_node;
    uint8_t action;
    bool tells_word : 1; /* a store by itself, whose `from` is known */
    bool is_first : 1;   /* and the launch's first write to that word */
    bool seen : 1;       /* by a wait or a poll: it is a flag, and not the data before one */
    bool polls : 1;      /* a NOC read of a flag */
    union {
        struct noc_route route;
        uint32_t lineage; /* of a pack: see lineage.h */
    };
};

static inline bool access_is_transfer(const struct access *access) {
    return access->action >= ACTION_READ;
}

/* The same for those of an agent's accesses to one place that take effect in order. */
static inline void *access_sender_key(const struct access *access) {
    gsize path =
        access_is_transfer(access) ? 1U << 16 | access->route.noc << 8 | access->route.vc : 0;
    return GSIZE_TO_POINTER(path << 15 | access->moment.agent);
}

static inline bool action_moves_pages(enum action action) {
    return action == ACTION_CB_PUSH || action == ACTION_CB_POP;
}

static inline struct range access_source(const struct access *access) {
    return (struct range){access->from_node, access->from, access->size};
}

static inline struct range access_destination(const struct access *access) {
    return (struct range){access->to_node, access->to, access->size};
}

static inline struct range range_of_page(const struct tensor *tensor, uint32_t page) {
    struct page_location location = tensor_locate(tensor, page);
    return (struct range){location.node, location.address, tensor->page_bytes};
}

/* All that the tensor has in one of its banks. */
static inline struct range range_of_bank(const struct tensor *tensor, unsigned bank) {
    unsigned node = tensor->distribution.banks.cores[bank];
    return (struct range){node, tensor->address, tensor_extent(tensor, node)};
}

static inline struct range range_after(struct range range, uint32_t size) {
    return (struct range){range.node, range.address + size, range.size - size};
}
