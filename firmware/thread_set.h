/* A set of RISCs, by agent number. */
#pragma once

#include "firmware/chip.h"

struct thread_set {
    uint32_t bits[(MAX_RISCS + 31) / 32];
};

static inline void thread_set_add(struct thread_set *set, uint32_t agent) {
    set->bits[agent / 32] |= 1U << (agent % 32);
}

static inline void thread_set_remove(struct thread_set *set, uint32_t agent) {
    set->bits[agent / 32] &= ~(1U << (agent % 32));
}

static inline bool thread_set_has(const struct thread_set *set, uint32_t agent) {
    return set->bits[agent / 32] >> (agent % 32) & 1;
}

/* The first member from `agent` upwards, or NULL. */
static inline struct thread *thread_set_from(const struct thread_set *set, uint32_t agent) {
    for (; agent < launch->risc_count; agent = (agent | 31) + 1) {
        uint32_t bits = set->bits[agent / 32] >> (agent % 32);
        if (bits)
            return threads[agent + (uint32_t)__builtin_ctz(bits)];
    }
    return NULL;
}

/* Removes and returns the lowest member, or NULL. */
static inline struct thread *thread_set_take(struct thread_set *set) {
    struct thread *thread = thread_set_from(set, 0);
    if (thread)
        thread_set_remove(set, thread->agent);
    return thread;
}
