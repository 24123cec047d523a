/*
 * What the parts of the sanitizer share.
 *
 * Each event becomes an access (transfers.c, loads.c, buffers.c, signals.c). The access is checked
 * against the history of its bytes (history.c), by what its agent knows to be over (order.c), and
 * then joins that history. races.c and unwritten.c word the findings, and sanitizer.c reclaims
 * whatever no byte remembers.
 */
#pragma once

#include "host/analysis/sanitize/access.h"
#include "host/analysis/sanitize/sanitizer.h"
#include "host/analysis/sanitize/shadow.h"

/* A memory of the sanitizer's own, with a byte for each end of each circular buffer. */
enum { NODE_CB_ENDS = NODE_COUNT, SHADOW_COUNT };

/* A call site at which an agent pushes, pops or signals. */
struct handover {
    const struct call_site *call_site;
    enum action action;
    unsigned cb;   /* of a push or a pop */
    uint32_t time; /* of the latest */
};

/* An agent of the present launch. */
struct actor {
    const struct agent *agent;
    struct clock clock;
    const struct call_site *frame; /* the call that it is in */
    struct last_sync last_sync;
    uint32_t stretch;
    uint32_t last_issue; /* its time */
    uint32_t multicast;  /* the first access of one whose events are not all in */
    GArray *handovers;
    const struct call_site
        *issuers[CRADLE_NOCS][CRADLE_TRANSACTION_IDS][TRANSFER_ACTIONS]; /* latest */
};

struct sanitizer {
    cradle_report *report;
    bool strict;

    /* From launch to launch. */
    GHashTable *maps;      /* of the launches that some byte remembers, each with a reference */
    GHashTable *live_maps; /* during a collection: those that it has come across */
    unsigned maps_kept;    /* by the last collection */
    struct call_sites call_sites;
    struct pool accesses;
    struct histories *histories;
    uint64_t
        collect_at; /* how many accesses and histories may be in use before the next collection */

    /* For the latest launch. */
    const struct launch_map *map;
    uint64_t event;
    struct actor *actors;
    unsigned actor_count;
    GHashTable *reported; /* a key for each finding that would only be repeated */
    GHashTable *streams;  /* order.c */
    GHashTable *buffers;  /* buffers.c */
    struct signals *signals;
};

static inline struct access *access_at(const struct sanitizer *sanitizer, uint32_t number) {
    return pool_at(&sanitizer->accesses, number);
}

static inline struct call_site *actor_call_site(struct sanitizer *sanitizer,
                                                const struct actor *actor, uint32_t site) {
    return call_sites_find(&sanitizer->call_sites, actor->frame, site);
}

static inline void actor_end_stretch(struct actor *actor) {
    actor->stretch++;
}

/* A new access at a new time, with no addresses yet. */
uint32_t actor_act(struct sanitizer *sanitizer, struct actor *actor,
                   const struct call_site *call_site, enum action action);

/* Notes that the access lets another agent go ahead. `cb` matters for a push or a pop. */
void actor_hand_over(struct actor *actor, struct access *access, unsigned cb);

/* Orders a hand-over before the actor's present. */
void actor_take_over(struct actor *actor, const struct access *access);

/* Whether no finding of this kind has yet been made for these call sites on the first one's core.
 */
bool is_new_finding(struct sanitizer *sanitizer, enum finding_kind kind,
                    const struct call_site *call_site, const struct call_site *other);

/* Adds the finding to the report, as showing at that event of that call site's agent. */
void submit_finding(struct sanitizer *sanitizer, struct finding *finding,
                    const struct call_site *call_site, uint64_t event);

/* The parts that take events. */
void transfers_hear_issue(struct sanitizer *sanitizer, struct actor *actor,
                          const struct issue_event *issue);
void loads_hear_access(struct sanitizer *sanitizer, struct actor *actor,
                       const struct access_event *event);
void loads_hear_copy(struct sanitizer *sanitizer, struct actor *actor,
                     const struct copy_event *event);
