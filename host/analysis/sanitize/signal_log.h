/* One signal's updates, and how far each agent has seen them. */
#pragma once

#include "host/analysis/sanitize/state.h"

struct update {
    uint32_t access; /* 0 for the initial value */
    uint32_t value;  /* afterwards */
    bool known;      /* whether the log tells that value */
};

struct watcher {
    unsigned agent;
    unsigned seen;       /* the last update that it has taken over from */
    uint32_t exact_wait; /* its last wait for equality, until the value changes; or 0 */
    uint32_t wanted;     /* by that wait */
};

struct signal {
    struct range word;
    bool declared;
    GArray *updates;  /* never empty */
    unsigned floor;   /* the value is known not to have fallen since this update */
    unsigned fold_at; /* how long the list may grow */
    GArray *watchers;
};

struct signal *signal_new(struct range word, struct update initial);
void signal_free(struct signal *signal);

static inline struct update signal_latest(const struct signal *signal) {
    return g_array_index(signal->updates, struct update, signal->updates->len - 1);
}

/* Reports the waits for equality that the update could have overtaken. */
void signal_update(struct sanitizer *sanitizer, struct signal *signal, struct update update);

/* The actor has seen the present value. */
void signal_look(struct sanitizer *sanitizer, struct actor *actor, struct signal *signal);

/* The actor's wait is over. `exact_wait` is its access if it was for equality, and otherwise 0. */
void signal_wait(struct sanitizer *sanitizer, struct actor *actor, struct signal *signal,
                 uint32_t wanted, uint32_t exact_wait);

/* Reports the update that took away the value for which `wait` came too late, if one did. */
void signal_explain_miss(struct sanitizer *sanitizer, struct actor *actor, struct signal *signal,
                         uint32_t wanted, uint32_t wait);
