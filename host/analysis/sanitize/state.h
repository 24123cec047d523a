/*
 * What the parts of the sanitizer share.
 *
 * Each event becomes an access (transfers.c, loads.c, buffers.c, signals.c). The access is checked
 * against the history of its bytes (history.c), by what its agent knows to be over (order.c), and
 * then joins that history. races.c and unwritten.c write the findings, and sanitizer.c reclaims
 * whatever no history refers to.
 */
#pragma once

#include "host/analysis/sanitize/access.h"
#include "host/analysis/sanitize/sanitizer.h"
#include "host/analysis/sanitize/shadow.h"

/* A pseudo-memory with a line of the shadow for each end of each circular buffer. */
enum { NODE_CB_ENDS = NODE_COUNT, SHADOW_COUNT };

/* A call site at which an agent pushes, pops or signals. */
struct handover {
    const struct call_site *call_site;
    enum action action;
    unsigned cb;   /* of a push or a pop */
    uint32_t time; /* of the latest */
};

struct handover_list LIST_OF(struct handover);

/* A wait that an agent lacks: anywhere between those two times, one call would fix its races. */
struct missing_wait {
    const char *call; /* interned */
    uint32_t after;
    uint32_t before;
    const struct call_site *next; /* what the agent does at `before` */
    GQuark cause;
};

struct missing_wait_list LIST_OF(struct missing_wait);

/* See deferred.h. */
struct deferred_race {
    const struct region *region;
    const struct call_site *earlier;
    const struct call_site *later;
    struct finding *finding;
    uint64_t event;
};

struct deferred_race_list LIST_OF(struct deferred_race);

#define CHAIN_OPEN UINT32_MAX

struct noc_request {
    const struct call_site *call_site;
    uint32_t time;
};

/* An agent's latest requests on one NOC. */
struct noc_use {
    struct noc_request requests[2]; /* by whether it is a read */
    const struct call_site *chain;  /* a linked one */
    uint32_t chain_end;             /* the time of the request that ended it, or CHAIN_OPEN */
    uint32_t reads_over;            /* it has waited for all its reads up to this time */
};

enum { RECENT_STREAMS = 8 };

struct recent_stream {
    void *key;
    struct transfer_stream *stream;
};

/*
 * What the sanitizer tracks of one agent of the present launch, or of a TRISC's queue. The queues
 * are numbered after the agents.
 */
struct thread_state {
    const struct agent *agent;
    struct thread_state *queue; /* of a TRISC */
    struct clock clock;
    const struct call_site *frame; /* the call that it is in */
    struct last_sync last_sync;
    const struct call_site *limited_poll; /* the latest that may have given up */
    bool has_raced;
    uint32_t interval;
    uint32_t last_issue;            /* the time of its latest transfer */
    struct word_list polling_reads; /* the serials of those that may be in flight */
    uint32_t multicast;             /* the first access of one whose events are not all in */
    uint32_t stores_landed;         /* its stores up to this time have reached L1 */
    struct handover_list handovers;
    struct missing_wait_list missing_waits; /* the latest for each call */
    struct noc_use nocs[CRADLE_NOCS];
    struct recent_stream recent_streams[RECENT_STREAMS]; /* order.c: of its own transfers */
    /* Where it last issued a transfer of each kind. */
    const struct call_site *issuers[CRADLE_NOCS][CRADLE_TRANSACTION_IDS][TRANSFER_ACTIONS];
};

struct sanitizer {
    cradle_report *report;
    bool strict;

    /* From launch to launch. */
    const struct guest *guest; /* holds L1 as each launch finds it */
    GHashTable *maps;          /* of the launches that a history refers to, each with a reference */
    GHashTable *live_maps;     /* during a collection: those that it has come across */
    unsigned maps_kept;        /* by the last collection */
    struct call_sites call_sites;
    struct pool accesses;
    struct histories *histories;
    uint64_t collect_at; /* the sanitizer_item_count() that starts the next garbage collection */

    /* For the latest launch. */
    const struct launch_map *map;
    const struct launch_request *request; /* while it runs */
    uint64_t event;
    struct thread_state *threads;
    unsigned thread_count;
    GHashTable *reported;     /* a key for each finding that would only be repeated */
    uint64_t new_completions; /* in `streams`, since they were last swept */
    GHashTable *streams;      /* order.c */
    GHashTable *buffers;      /* buffers.c */
    struct queues *queues;
    struct lineages *lineages;
    struct signals *signals;
    struct fetched_flags *fetched;
    struct counters *counters;
    struct deferred_race_list deferred[SHADOW_COUNT];
    uint64_t pieces_followed; /* history.c */
};

static inline struct access *access_at(const struct sanitizer *sanitizer, uint32_t number) {
    return pool_at(&sanitizer->accesses, number);
}

static inline struct call_site *thread_call_site(struct sanitizer *sanitizer,
                                                 const struct thread_state *thread, uint32_t site) {
    return call_sites_find(&sanitizer->call_sites, thread->frame, site);
}

static inline void thread_end_interval(struct thread_state *thread) {
    thread->interval++;
}

/* The agent has waited for something, so that no store of its own is still on its way to L1. */
static inline void thread_drain_stores(struct thread_state *thread) {
    thread->stores_landed = clock_now(&thread->clock);
}

/* A new access at a new time, with no addresses yet. */
uint32_t thread_new_access(struct sanitizer *sanitizer, struct thread_state *thread,
                           const struct call_site *call_site, enum action action);

/* Notes that the access lets another agent go ahead. `cb` matters for a push or a pop. */
void thread_release(struct thread_state *thread, struct access *access, unsigned cb);

/* Orders a hand-over before the agent's present. `counter` is as for clock_join(). */
void thread_acquire(struct thread_state *thread, const struct access *access, uint32_t counter);

/* Whether this kind is yet to be reported for these call sites, on the first one's core. */
bool sanitizer_is_new_finding(struct sanitizer *sanitizer, enum finding_kind kind,
                              const struct call_site *call_site, const struct call_site *other);

/* Adds the finding to the report, as showing at that event of that call site's agent. */
void sanitizer_submit(struct sanitizer *sanitizer, struct finding *finding,
                      const struct call_site *call_site, uint64_t event);

/* The event handlers of transfers.c and loads.c. */
void transfers_on_issue(struct sanitizer *sanitizer, struct thread_state *thread,
                        const struct issue_event *issue);
void loads_on_access(struct sanitizer *sanitizer, struct thread_state *thread,
                     const struct access_event *run);
void loads_on_poll(struct sanitizer *sanitizer, struct thread_state *thread,
                   const struct poll_event *poll);
void loads_on_copy(struct sanitizer *sanitizer, struct thread_state *thread,
                   const struct copy_event *event);
