/* One signal's updates, and how far each agent has seen them. */
#pragma once

#include "host/analysis/sanitize/state.h"

struct signal_update {
    uint32_t access;  /* 0 for the initial value */
    uint32_t value;   /* afterwards */
    bool known;       /* whether the log gives that value */
    uint32_t counter; /* of an increment; set by signal_add_update() */
};

struct signal_reader {
    unsigned agent;
    unsigned seen;       /* the last update that it has acquired */
    uint32_t exact_wait; /* its last wait for equality, until the value changes; or 0 */
    uint32_t wanted;     /* by that wait */
};

struct signal_update_list LIST_OF(struct signal_update);
struct signal_reader_list LIST_OF(struct signal_reader);

struct signal {
    struct range word;
    bool declared;
    bool varies;          /* its updates have not all been writes of one known value */
    uint32_t setter;      /* 1 + the agent that first set it, or 0 */
    uint32_t set_at;      /* its time then */
    uint32_t last_issued; /* of a candidate: the latest transfer that was aimed at it */
    struct signal_update_list updates; /* never empty */
    unsigned floor;                    /* the value is known not to have fallen since this update */
    unsigned merged;     /* up to here, updates stand for others that have been dropped */
    uint64_t dropped;    /* how many those are */
    unsigned compact_at; /* the length at which `updates` is next compacted */
    uint32_t counter;    /* that of the latest update, or 0 */
    struct signal_reader_list readers;
};

struct signal *signal_new(struct range word, struct signal_update initial);
void signal_free(struct signal *signal);

static inline struct signal_update signal_latest(const struct signal *signal) {
    return signal->updates.items[signal->updates.count - 1];
}

/* How many updates it has had. */
static inline uint64_t signal_version(const struct signal *signal) {
    return signal->dropped + signal->updates.count - 1;
}

/* Reports the waits for equality that the update could have overtaken. */
void signal_add_update(struct sanitizer *sanitizer, struct signal *signal,
                       struct signal_update update);

/* The agent has seen the value of that version. */
void signal_read(struct sanitizer *sanitizer, struct thread_state *thread, struct signal *signal,
                 uint64_t version);

/* What a wait or a poll at `call_site` asks of the word. */
struct signal_test {
    const struct call_site *call_site;
    bool (*passes)(const void *context, uint32_t value);
    const void *context;
};

/*
 * The agent has waited until the test passed, at that version. It acquires the updates up to the
 * first whose value passes, or all if none does. If the test is a lower bound, the rule of
 * counters.h applies.
 */
void signal_wait_until(struct sanitizer *sanitizer, struct thread_state *thread,
                       struct signal *signal, uint64_t version, const struct signal_test *test);

/* The same for a semaphore call. `exact_wait` is its access if it was for equality, or else 0. */
void signal_wait(struct sanitizer *sanitizer, struct thread_state *thread, struct signal *signal,
                 const struct call_site *call_site, uint32_t wanted, uint32_t exact_wait);

/* Reports the update that took away the value for which `wait` came too late, if one did. */
void signal_report_miss(struct sanitizer *sanitizer, struct thread_state *thread,
                        struct signal *signal, uint32_t wanted, uint32_t wait);
