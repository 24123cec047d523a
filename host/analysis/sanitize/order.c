#include "host/analysis/sanitize/order.h"

/* A stream is a sender's transfers that end in order. The first five match CRADLE_AWAIT_*. */
enum stream_class { READS, WRITES_SENT, WRITES_ACKED, POSTED_SENT, ATOMICS, PATH };
_Static_assert(CRADLE_AWAIT_READS == 1 << READS && CRADLE_AWAIT_WRITES_SENT == 1 << WRITES_SENT &&
                   CRADLE_AWAIT_WRITES_ACKED == 1 << WRITES_ACKED &&
                   CRADLE_AWAIT_POSTED_SENT == 1 << POSTED_SENT &&
                   CRADLE_AWAIT_ATOMICS == 1 << ATOMICS,
               "a class is the position of its bit");

enum {
    UNTAGGED = CRADLE_TRANSACTION_IDS,
    ANSWERED = CRADLE_AWAIT_READS | CRADLE_AWAIT_WRITES_ACKED | CRADLE_AWAIT_ATOMICS,
    SENT = CRADLE_AWAIT_WRITES_SENT | CRADLE_AWAIT_POSTED_SENT,
    ATOMIC_UNIT_BYTES = 16, /* an aligned unit of a packet arrives all at once */
};

struct milestone {
    uint32_t covered; /* the sender's time */
    uint32_t time;    /* the witness's */
    bool kept;
};

/* A stream is an array of these. Both times rise along `milestones`. */
struct witness {
    unsigned agent;
    GArray *milestones;
};

static void *stream_key(unsigned sender, unsigned noc, enum stream_class class, unsigned detail) {
    return GSIZE_TO_POINTER((gsize)detail << 20 | class << 16 | noc % CRADLE_NOCS << 15 | sender);
}

static void *path_key(const struct access *transfer) {
    const struct route *route = &transfer->route;
    return stream_key(transfer->moment.agent, route->noc, PATH, route->vc << 8 | route->node);
}

static void clear_witness(void *witness) {
    g_array_unref(((struct witness *)witness)->milestones);
}

GHashTable *order_streams_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
}

static GArray *milestones_of(struct sanitizer *sanitizer, void *key, unsigned agent) {
    GArray *stream = g_hash_table_lookup(sanitizer->streams, key);
    if (!stream) {
        stream = g_array_new(false, false, sizeof(struct witness));
        g_array_set_clear_func(stream, clear_witness);
        g_hash_table_insert(sanitizer->streams, key, stream);
    }
    for (unsigned i = 0; i < stream->len; i++)
        if (g_array_index(stream, struct witness, i).agent == agent)
            return g_array_index(stream, struct witness, i).milestones;
    struct witness witness = {agent, g_array_new(false, false, sizeof(struct milestone))};
    g_array_append_val(stream, witness);
    return witness.milestones;
}

static void add_milestone(struct sanitizer *sanitizer, struct actor *witness, void *key,
                          uint32_t covered) {
    GArray *all = milestones_of(sanitizer, key, witness->clock.agent);
    if (all->len && g_array_index(all, struct milestone, all->len - 1).covered >= covered)
        return;
    struct milestone milestone = {.covered = covered, .time = clock_tick(&witness->clock)};
    g_array_append_val(all, milestone);
    actor_end_stretch(witness);
}

static void cover(struct sanitizer *sanitizer, struct actor *actor, unsigned sender,
                  const struct noc_wait_event *wait) {
    uint32_t covered = MIN(actor->clock.times[sender], sanitizer->actors[sender].last_issue);
    unsigned awaited = wait->awaited, tag = MIN(wait->trid, UNTAGGED);
    /* An id has one counter for all that awaits an answer, and one for all that is unsent. */
    if (tag != UNTAGGED)
        awaited = (awaited & ANSWERED ? ANSWERED : 0) | (awaited & SENT ? SENT : 0);
    for (enum stream_class class = READS; class < PATH; class ++)
        if (awaited & 1U << class)
            add_milestone(sanitizer, actor, stream_key(sender, wait->noc, class, tag), covered);
}

void order_hear_wait(struct sanitizer *sanitizer, struct actor *actor,
                     const struct noc_wait_event *wait) {
    unsigned self = actor->clock.agent;
    cover(sanitizer, actor, self, wait);
    const struct kernel *kernel = actor->agent->kernel;
    if (!kernel || !kernel->dynamic_noc || wait->trid != CRADLE_ANY_TRID)
        return;
    /* Of a sibling's transfers, only those are sure to be counted that are known of. */
    struct risc_range core = launch_map_core_riscs(sanitizer->map, self);
    for (unsigned other = core.first; other < core.end; other++) {
        if (other != self && sanitizer->map->agents[other].kernel->dynamic_noc)
            cover(sanitizer, actor, other, wait);
    }
}

void order_witness(struct sanitizer *sanitizer, struct actor *actor, struct access *flag) {
    bool whole = flag->to % ATOMIC_UNIT_BYTES + flag->size <= ATOMIC_UNIT_BYTES;
    flag->seen = whole;
    add_milestone(sanitizer, actor, path_key(flag), whole ? flag->start : flag->start - 1);
}

/* The first that covers a transfer of that time, or NULL. */
static struct milestone *first_cover(const struct witness *witness, uint32_t issued) {
    struct milestone *all = (struct milestone *)witness->milestones->data;
    unsigned low = 0, high = witness->milestones->len;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (all[middle].covered < issued)
            low = middle + 1;
        else
            high = middle;
    }
    return low < witness->milestones->len ? &all[low] : NULL;
}

/* Whether the clock knows of a milestone that covers that time. With no clock, keeps them all. */
static bool stream_covers(struct sanitizer *sanitizer, void *key, uint32_t issued,
                          const struct clock *clock) {
    const GArray *stream = g_hash_table_lookup(sanitizer->streams, key);
    for (unsigned i = 0; stream && i < stream->len; i++) {
        const struct witness *witness = &g_array_index(stream, struct witness, i);
        struct milestone *milestone = first_cover(witness, issued);
        if (milestone && !clock)
            milestone->kept = true;
        else if (milestone && clock->times[witness->agent] >= milestone->time)
            return true;
    }
    return false;
}

/* The waits that end this side of the transfer. */
static unsigned awaited_by(const struct access *transfer, enum side side) {
    bool posted = transfer->route.posted;
    if (transfer->action == ACTION_READ)
        return CRADLE_AWAIT_READS;
    if (transfer->action == ACTION_INCREMENT)
        return posted ? 0 : CRADLE_AWAIT_ATOMICS;
    if (side == SIDE_READS)
        return posted ? CRADLE_AWAIT_POSTED_SENT
                      : CRADLE_AWAIT_WRITES_SENT | CRADLE_AWAIT_WRITES_ACKED;
    return posted ? 0 : CRADLE_AWAIT_WRITES_ACKED;
}

static bool waited_for(struct sanitizer *sanitizer, const struct access *transfer, enum side side,
                       const struct clock *clock) {
    unsigned awaited = awaited_by(transfer, side);
    unsigned tags[] = {UNTAGGED, transfer->route.trid};
    for (unsigned i = 0; i < G_N_ELEMENTS(tags); i++) {
        for (enum stream_class class = READS; class < PATH; class ++) {
            void *key = stream_key(transfer->moment.agent, transfer->route.noc, class, tags[i]);
            if (awaited & 1U << class && stream_covers(sanitizer, key, transfer->start, clock))
                return true;
        }
    }
    return false;
}

/* A multicast has read its source once it has reached any one core. */
static bool witnessed(struct sanitizer *sanitizer, const struct access *transfer, enum side side,
                      const struct clock *clock) {
    if (transfer->action == ACTION_READ)
        return false;
    while (!stream_covers(sanitizer, path_key(transfer), transfer->start, clock)) {
        if (side != SIDE_READS || !transfer->sibling)
            return false;
        transfer = access_at(sanitizer, transfer->sibling);
    }
    return true;
}

static bool is_far_side(const struct access *access, enum side side) {
    return is_transfer(access) && (access->action == ACTION_READ) == (side == SIDE_READS);
}

/* Requests on one path arrive in order, but a read's bytes are fetched at some later time. */
static bool follows_on_path(const struct access *earlier, enum side earlier_side,
                            const struct access *later, enum side later_side) {
    return earlier->action != ACTION_READ && is_far_side(earlier, earlier_side) &&
           is_far_side(later, later_side) && earlier->route.noc == later->route.noc &&
           earlier->route.vc == later->route.vc &&
           call_site_agent(earlier->call_site)->core == call_site_agent(later->call_site)->core;
}

enum order order_between(struct sanitizer *sanitizer, struct access *earlier,
                         enum side earlier_side, const struct access *later, enum side later_side) {
    unsigned agent = later->moment.agent;
    const struct clock *clock = &sanitizer->actors[agent].clock;
    if (earlier->call_site->map != sanitizer->map)
        return ORDER_CERTAIN;
    if (clock->times[earlier->moment.agent] < earlier->start)
        return ORDER_NONE;
    uint16_t *over_for = &earlier->over_for[earlier_side != SIDE_READS];
    if (!is_transfer(earlier) || *over_for == agent + 1)
        return ORDER_CERTAIN;
    if (waited_for(sanitizer, earlier, earlier_side, clock)) {
        *over_for = (uint16_t)(agent + 1);
        return ORDER_CERTAIN;
    }
    if (follows_on_path(earlier, earlier_side, later, later_side))
        return ORDER_CERTAIN;
    if (witnessed(sanitizer, earlier, earlier_side, clock))
        return earlier_side == SIDE_WRITES && !earlier->seen ? ORDER_CUSTOMARY : ORDER_CERTAIN;
    /* The stock block-sharded matmul uses its own copy of a multicast once that has been sent. */
    bool sent_home = earlier->route.loopback && waited_for(sanitizer, earlier, SIDE_READS, clock);
    return sent_home ? ORDER_CUSTOMARY : ORDER_NONE;
}

void order_keep(struct sanitizer *sanitizer, const struct access *transfer) {
    /* The source's waits include the destination's, and each sibling is kept by itself. */
    waited_for(sanitizer, transfer, SIDE_READS, NULL);
    witnessed(sanitizer, transfer, SIDE_WRITES, NULL);
}

static void sweep_milestones(GArray *milestones) {
    struct milestone *all = (struct milestone *)milestones->data;
    unsigned count = 0;
    for (unsigned i = 0; i < milestones->len; i++)
        if (all[i].kept)
            all[count++] = (struct milestone){all[i].covered, all[i].time, false};
    g_array_set_size(milestones, count);
}

void order_sweep(struct sanitizer *sanitizer) {
    GHashTableIter streams;
    GArray *stream;
    g_hash_table_iter_init(&streams, sanitizer->streams);
    while (g_hash_table_iter_next(&streams, NULL, (void **)&stream))
        for (unsigned i = 0; i < stream->len; i++)
            sweep_milestones(g_array_index(stream, struct witness, i).milestones);
}
