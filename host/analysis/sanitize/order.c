#include "host/analysis/sanitize/order.h"

/* A stream is a sender's transfers that end in order. The first five match CRADLE_AWAIT_*. */
enum stream_class { READS, WRITES_SENT, WRITES_ACKED, POSTED_SENT, ATOMICS, PATH };
_Static_assert(CRADLE_AWAIT_READS == 1 << READS && CRADLE_AWAIT_WRITES_SENT == 1 << WRITES_SENT &&
                   CRADLE_AWAIT_WRITES_ACKED == 1 << WRITES_ACKED &&
                   CRADLE_AWAIT_POSTED_SENT == 1 << POSTED_SENT &&
                   CRADLE_AWAIT_ATOMICS == 1 << ATOMICS,
               "a class is the position of its bit");

enum {
    SENDER_BITS = 15,
    RECENT_COMPLETIONS = 3,
    UNTAGGED = CRADLE_TRANSACTION_IDS,
    ACKNOWLEDGED = CRADLE_AWAIT_READS | CRADLE_AWAIT_WRITES_ACKED | CRADLE_AWAIT_ATOMICS,
    SENT = CRADLE_AWAIT_WRITES_SENT | CRADLE_AWAIT_POSTED_SENT,
    ATOMIC_UNIT_BYTES = 16, /* an aligned unit of a packet arrives all at once */
};

struct completion {
    uint32_t covered; /* the sender's time: all that it had issued by then is over */
    uint32_t time;    /* when the observing agent learned that */
    bool kept;
};

struct completion_list LIST_OF(struct completion);

/* What one agent has seen of a stream. Both times rise along the list. */
struct completion_log {
    unsigned agent;
    struct completion_list completions;
};

struct transfer_stream LIST_OF(struct completion_log);

static void *stream_key(unsigned sender, unsigned noc, enum stream_class class, unsigned detail) {
    return GSIZE_TO_POINTER(((gsize)detail << 5 | class << 1 | noc % CRADLE_NOCS) << SENDER_BITS |
                            sender);
}

static void *path_key(const struct access *transfer) {
    const struct noc_route *route = &transfer->route;
    return stream_key(transfer->moment.agent, route->noc, PATH, route->vc << 8 | route->node);
}

static void stream_free(void *pointer) {
    struct transfer_stream *stream = pointer;
    FOR_EACH (log, *stream)
        list_clear(&log.completions);
    list_clear(stream);
    g_free(stream);
}

GHashTable *order_streams_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, stream_free);
}

/* NULL if nothing of it has been seen. */
static inline struct transfer_stream *find_stream(struct sanitizer *sanitizer, void *key) {
    gsize bits = GPOINTER_TO_SIZE(key);
    struct recent_stream *recent =
        &sanitizer->threads[bits % (1U << SENDER_BITS)]
             .recent_streams[(bits >> (SENDER_BITS + 1)) % RECENT_STREAMS];
    if (recent->key != key || !recent->stream)
        *recent = (struct recent_stream){key, g_hash_table_lookup(sanitizer->streams, key)};
    return recent->stream;
}

static struct completion_list *completions_of(struct sanitizer *sanitizer, void *key,
                                              unsigned agent) {
    struct transfer_stream *stream = find_stream(sanitizer, key);
    if (!stream) {
        stream = g_new0(struct transfer_stream, 1);
        g_hash_table_insert(sanitizer->streams, key, stream);
    }
    for (unsigned i = 0; i < stream->count; i++)
        if (stream->items[i].agent == agent)
            return &stream->items[i].completions;
    list_add(stream, (struct completion_log){.agent = agent});
    return &stream->items[stream->count - 1].completions;
}

static void add_completion(struct sanitizer *sanitizer, struct thread_state *thread, void *key,
                           uint32_t covered) {
    struct completion_list *all = completions_of(sanitizer, key, thread->clock.agent);
    if (all->count && all->items[all->count - 1].covered >= covered)
        return;
    list_add(all, (struct completion){.covered = covered, .time = clock_tick(&thread->clock)});
    sanitizer->new_completions++;
    thread_end_interval(thread);
}

static void cover(struct sanitizer *sanitizer, struct thread_state *thread, unsigned sender,
                  const struct noc_wait_event *wait) {
    uint32_t covered = MIN(thread->clock.times[sender], sanitizer->threads[sender].last_issue);
    unsigned awaited = wait->awaited, tag = MIN(wait->trid, UNTAGGED);
    /* An id has one counter for unacknowledged transfers, and one for unsent ones. */
    if (tag != UNTAGGED)
        awaited = (awaited & ACKNOWLEDGED ? ACKNOWLEDGED : 0) | (awaited & SENT ? SENT : 0);
    for (enum stream_class class = READS; class < PATH; class ++)
        if (awaited & 1U << class)
            add_completion(sanitizer, thread, stream_key(sender, wait->noc, class, tag), covered);
}

void order_on_wait(struct sanitizer *sanitizer, struct thread_state *thread,
                   const struct noc_wait_event *wait) {
    unsigned self = thread->clock.agent;
    thread_drain_stores(thread);
    cover(sanitizer, thread, self, wait);
    if (wait->trid == CRADLE_ANY_TRID && wait->awaited & CRADLE_AWAIT_READS)
        thread->nocs[wait->noc].reads_over = thread->last_issue;
    const struct kernel *kernel = thread->agent->kernel;
    if (!kernel || !kernel->dynamic_noc || wait->trid != CRADLE_ANY_TRID)
        return;
    /* Another RISC's transfers are sure to be counted only if they are ordered before the wait. */
    struct risc_range core = launch_map_core_riscs(sanitizer->map, self);
    for (unsigned other = core.first; other < core.end; other++) {
        if (other != self && sanitizer->map->agents[other].kernel->dynamic_noc)
            cover(sanitizer, thread, other, wait);
    }
}

void order_on_flag_seen(struct sanitizer *sanitizer, struct thread_state *thread,
                        struct access *flag) {
    bool whole = flag->to % ATOMIC_UNIT_BYTES + flag->size <= ATOMIC_UNIT_BYTES;
    flag->seen = whole;
    add_completion(sanitizer, thread, path_key(flag), whole ? flag->start : flag->start - 1);
}

/* The first that covers a transfer of that time, or NULL. Mostly it is one of the last. */
static struct completion *first_cover(const struct completion_log *log, uint32_t issued) {
    struct completion *all = log->completions.items;
    unsigned low = 0, high = log->completions.count;
    if (high > RECENT_COMPLETIONS && all[high - RECENT_COMPLETIONS - 1].covered < issued)
        low = high - RECENT_COMPLETIONS;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (all[middle].covered < issued)
            low = middle + 1;
        else
            high = middle;
    }
    return low < log->completions.count ? &all[low] : NULL;
}

/* Whether the clock knows of a completion that covers that time. With no clock, keeps them all. */
static bool stream_covers(struct sanitizer *sanitizer, void *key, uint32_t issued,
                          const struct clock *clock) {
    const struct transfer_stream *stream = find_stream(sanitizer, key);
    for (unsigned i = 0; stream && i < stream->count; i++) {
        const struct completion_log *log = &stream->items[i];
        struct completion *completion = first_cover(log, issued);
        if (completion && !clock)
            completion->kept = true;
        else if (completion && clock->times[log->agent] >= completion->time)
            return true;
    }
    return false;
}

/* The waits that end this effect of the transfer. */
static unsigned awaited_by(const struct access *transfer, enum effect effect) {
    bool posted = transfer->route.posted;
    if (transfer->action == ACTION_READ)
        return CRADLE_AWAIT_READS;
    if (transfer->action == ACTION_INCREMENT)
        return posted ? 0 : CRADLE_AWAIT_ATOMICS;
    if (effect == EFFECT_READS)
        return posted ? CRADLE_AWAIT_POSTED_SENT
                      : CRADLE_AWAIT_WRITES_SENT | CRADLE_AWAIT_WRITES_ACKED;
    return posted ? 0 : CRADLE_AWAIT_WRITES_ACKED;
}

static bool waited_for(struct sanitizer *sanitizer, const struct access *transfer,
                       enum effect effect, const struct clock *clock) {
    unsigned awaited = awaited_by(transfer, effect);
    unsigned tags[] = {UNTAGGED, transfer->route.trid};
    for (unsigned i = 0; i < G_N_ELEMENTS(tags); i++) {
        for (unsigned classes = awaited; classes; classes &= classes - 1) {
            void *key = stream_key(transfer->moment.agent, transfer->route.noc,
                                   __builtin_ctz(classes), tags[i]);
            if (stream_covers(sanitizer, key, transfer->start, clock))
                return true;
        }
    }
    return false;
}

/* A multicast has read its source once it has reached any one core. */
static bool followed_by_seen_flag(struct sanitizer *sanitizer, const struct access *transfer,
                                  enum effect effect, const struct clock *clock) {
    if (transfer->action == ACTION_READ)
        return false;
    while (!stream_covers(sanitizer, path_key(transfer), transfer->start, clock)) {
        if (effect != EFFECT_READS || !transfer->sibling)
            return false;
        transfer = access_at(sanitizer, transfer->sibling);
    }
    return true;
}

static bool is_at_far_end(const struct access *access, enum effect effect) {
    return access_is_transfer(access) &&
           (access->action == ACTION_READ) == (effect == EFFECT_READS);
}

/* Requests on one path arrive in order, but a read's bytes are fetched at some later time. */
static bool follows_on_path(const struct access *earlier, enum effect earlier_effect,
                            const struct access *later, enum effect later_effect) {
    return earlier->action != ACTION_READ && is_at_far_end(earlier, earlier_effect) &&
           is_at_far_end(later, later_effect) && earlier->route.noc == later->route.noc &&
           earlier->route.vc == later->route.vc &&
           call_site_agent(earlier->call_site)->core == call_site_agent(later->call_site)->core;
}

/* Of the requests that follow each other on a path, only this pair is promised to act in order. */
static bool is_write_then_read(const struct access *earlier, const struct access *later) {
    return earlier->action != ACTION_INCREMENT && later->action == ACTION_READ;
}

/* A core's stores queue on their way to L1, where its request to the NOC can overtake them. */
static enum order order_after_own_store(struct thread_state *thread, const struct access *store,
                                        const struct access *later, enum effect later_effect) {
    if (store->moment.time <= thread->stores_landed || later_effect != EFFECT_READS)
        return ORDER_GUARANTEED;
    if (access_is_transfer(later))
        return ORDER_IN_PRACTICE;
    thread_drain_stores(thread); /* a load waits for the store of its bytes */
    return ORDER_GUARANTEED;
}

enum order order_between(struct sanitizer *sanitizer, struct access *earlier,
                         enum effect earlier_effect, const struct access *later,
                         enum effect later_effect) {
    unsigned agent = later->moment.agent;
    const struct clock *clock = &sanitizer->threads[agent].clock;
    if (earlier->call_site->map != sanitizer->map)
        return ORDER_GUARANTEED;
    if (clock->times[earlier->moment.agent] < earlier->start)
        return ORDER_NONE;
    if (earlier->action <= ACTION_COPY && earlier->moment.agent == agent &&
        earlier_effect == EFFECT_WRITES)
        return order_after_own_store(&sanitizer->threads[agent], earlier, later, later_effect);
    if (earlier->action == ACTION_READ && earlier->moment.agent == agent &&
        earlier->start <= sanitizer->threads[agent].nocs[earlier->route.noc].reads_over)
        return ORDER_GUARANTEED; /* the usual case, without a search */
    uint16_t *over_for = &earlier->over_for[earlier_effect != EFFECT_READS];
    if (!access_is_transfer(earlier) || *over_for == agent + 1)
        return ORDER_GUARANTEED;
    if (waited_for(sanitizer, earlier, earlier_effect, clock)) {
        *over_for = (uint16_t)(agent + 1);
        return ORDER_GUARANTEED;
    }
    bool on_path = follows_on_path(earlier, earlier_effect, later, later_effect);
    if (on_path && is_write_then_read(earlier, later))
        return ORDER_GUARANTEED;
    if (followed_by_seen_flag(sanitizer, earlier, earlier_effect, clock))
        return earlier_effect == EFFECT_WRITES && !earlier->seen ? ORDER_IN_PRACTICE
                                                                 : ORDER_GUARANTEED;
    /* The stock block-sharded matmul uses its own copy of a multicast once that has been sent. */
    bool loopback_sent =
        earlier->route.loopback && waited_for(sanitizer, earlier, EFFECT_READS, clock);
    return on_path || loopback_sent ? ORDER_IN_PRACTICE : ORDER_NONE;
}

void order_keep(struct sanitizer *sanitizer, const struct access *transfer) {
    /* The source's waits include the destination's, and each sibling is kept by itself. */
    waited_for(sanitizer, transfer, EFFECT_READS, NULL);
    followed_by_seen_flag(sanitizer, transfer, EFFECT_WRITES, NULL);
}

static void sweep_completions(struct completion_list *completions) {
    struct completion *all = completions->items;
    unsigned count = 0;
    for (unsigned i = 0; i < completions->count; i++)
        if (all[i].kept)
            all[count++] = (struct completion){all[i].covered, all[i].time, false};
    completions->count = count;
}

void order_sweep(struct sanitizer *sanitizer) {
    sanitizer->new_completions = 0;
    GHashTableIter streams;
    struct transfer_stream *stream;
    g_hash_table_iter_init(&streams, sanitizer->streams);
    while (g_hash_table_iter_next(&streams, NULL, (void **)&stream))
        for (unsigned i = 0; i < stream->count; i++)
            sweep_completions(&stream->items[i].completions);
}
