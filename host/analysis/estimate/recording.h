/*
 * A recording: what each agent of one launch did, in its own order and with no times yet.
 *
 * Every hand-over is a counter. One agent adds to it, and another waits until it has reached a
 * total. So a recording keeps only as much of its schedule as decided those totals.
 */
#pragma once

#include "host/launch/map.h"

enum action_kind {
    /* These four involve other agents, and must come first. */
    ACTION_SEND,    /* `send` */
    ACTION_BARRIER, /* `barrier` */
    ACTION_ADD,     /* `count` */
    ACTION_AWAIT,   /* `count` */

    ACTION_TILES,      /* `tiles` */
    ACTION_ZONE_BEGIN, /* `name` */
    ACTION_ZONE_END,
    ACTION_MARK,   /* `name` */
    ACTION_SAMPLE, /* only its cycles count: a part of a long run of instructions, at its site */
    ACTION_EXIT,
};

struct send_action {
    uint32_t op;
    uint32_t bytes;        /* 0 if the header carries a value */
    uint32_t first_signal; /* in the recording's list, or NO_SIGNAL */
    uint8_t node;          /* of a multicast, the low corner */
    uint8_t high_corner;
    uint8_t receivers;
    uint8_t trid;
};
#define NO_SIGNAL UINT32_MAX

struct barrier_action {
    uint32_t noc;
    uint32_t awaited; /* CRADLE_AWAIT_* */
    uint32_t trid;
};

struct count_action {
    uint32_t counter;
    int64_t amount; /* to add, or the total to wait for */
};

/* The coprocessor's work, or a stand-in's. */
struct tiles_action {
    uint32_t cycles;
    const char *name; /* static */
};

struct action {
    uint32_t site;
    uint32_t cycles; /* of the instructions since the action before */
    enum action_kind kind;
    union {
        struct send_action send;
        struct barrier_action barrier;
        struct count_action count;
        struct tiles_action tiles;
        const char *name; /* interned */
    };
};

struct action_list LIST_OF(struct action);

/* What a transfer adds to a counter as it arrives. */
struct signal_delivery {
    uint32_t counter;
    uint32_t node;
    uint32_t next; /* of the same transfer, or NO_SIGNAL */
    int64_t amount;
};

enum counter_kind {
    COUNTER_PUSHED, /* `object` is the buffer's index */
    COUNTER_POPPED,
    COUNTER_WORD,       /* the address of a semaphore or a flag */
    COUNTER_STORES,     /* enum risc. It counts that RISC's runs of code that store to L1 */
    COUNTER_CHANNEL,    /* enum tensix_channel */
    COUNTER_FREE_BANKS, /* of the source registers */
    COUNTER_MAIL,
};

struct counter_name {
    enum counter_kind kind;
    uint32_t core;
    uint32_t object;
};

struct recording {
    const struct launch_map *map;
    struct action_list *actions; /* for each agent */
    struct signal_delivery_list LIST_OF(struct signal_delivery) signals;
    struct counter_name_list LIST_OF(struct counter_name) counters;

    bool polls_by_hand;
    bool polls_by_reads; /* of a flag in another node */
    bool loads_cb_counters;
    bool prints;
    bool reads_wall_clock;
    uint64_t repeated_dram_writes; /* short ones, each to the address of its RISC's last */
};

struct recording *recording_new(const struct launch_map *map);
struct recording *recording_copy(const struct recording *recording);
void recording_free(struct recording *recording);

void recording_add_signal(struct recording *recording, struct send_action *send,
                          struct signal_delivery signal);

typedef struct recording Recording;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recording, recording_free)

static inline const struct counter_name *recording_counter(const struct recording *recording,
                                                           const struct action *action) {
    return &recording->counters.items[action->count.counter];
}
