#include "host/analysis/estimate/links.h"

void links_init(struct links *links, struct event_queue *events, const struct noc_timing *timing,
                const struct links_client *client) {
    links->events = events;
    links->timing = timing;
    links->client = client;
    for (unsigned i = 0; i < TORUS_LINKS; i++)
        links->all[i].links = links;
}

static struct link *link_at(const struct flight *flight, unsigned hop) {
    return &flight->links->all[flight->route->links[hop]];
}

static bool is_at_tile(const struct flight *flight) {
    return flight->hop == flight->route->length - 1;
}

/* Of a reply's two, the first. */
static unsigned channel_at(const struct flight *flight, unsigned hop) {
    return flight->channel + (flight->route->past_seam >> hop & 1) * CHANNELS_BEFORE_SEAM;
}

static struct link_queue *queue_held(const struct flight *flight, unsigned hop) {
    unsigned second = flight->second_channels >> hop & 1;
    return &link_at(flight, hop)->queues[channel_at(flight, hop) + second];
}

static unsigned wanted_queue(const struct flight *flight) {
    return is_at_tile(flight) ? flight->tile_queue : channel_at(flight, flight->hop);
}

/* The queue of its next link that it can enter soonest, or NULL if all that it may use are full. */
static inline struct link_queue *queue_with_room(struct link *link, const struct flight *flight) {
    struct link_queue *first = &link->queues[wanted_queue(flight)], *second = first + 1;
    if (is_at_tile(flight))
        return !flight->tile_room || first->held < flight->tile_room ? first : NULL;
    uint32_t room = link->links->timing->queue_flits;
    bool first_fits = first->held < room;
    if (flight->channel == REPLY_CHANNEL && second->held < room &&
        (!first_fits || first->open_at > MAX(second->open_at, link->links->events->now)))
        return second;
    return first_fits ? first : NULL;
}

static event_handler retry;

static void retry_at(struct link *link, millicycles time) {
    if (link->retry_at && link->retry_at <= time)
        return;
    link->retry_at = time;
    event_queue_add(link->links->events, (struct timed_event){time, retry, link});
}

static void reopen(struct link *link, const struct link_queue *queue) {
    if (link->waiting)
        retry_at(link, MAX(MAX(link->free_at, queue->open_at), link->links->events->now));
}

static uint16_t flits_in_one_queue(const struct flight *flight) {
    return (uint16_t)MIN(flight->flits, flight->links->timing->queue_flits);
}

static void leave_queue(struct flight *flight, unsigned hop) {
    struct link *link = link_at(flight, hop);
    struct link_queue *queue = queue_held(flight, hop);
    const uint32_t room = flight->links->timing->queue_flits;
    bool was_full = queue->held >= room;
    queue->held -= flits_in_one_queue(flight);
    if (was_full && queue->held < room)
        reopen(link, queue);
    if (hop == 0)
        flight->links->client->left(flight, MAX(queue->open_at, flight->links->events->now));
}

/* The head moves on after a stall: each queue behind it has all the flits that lie further back. */
static void delay_tail(const struct flight *flight, unsigned queues, millicycles more) {
    const struct noc_timing *timing = flight->links->timing;
    for (unsigned back = 1; back <= queues && back * timing->queue_flits < flight->flits; back++) {
        struct link_queue *queue = queue_held(flight, flight->hop - back);
        millicycles rest = (flight->flits - back * timing->queue_flits) * timing->flit;
        queue->open_at = MAX(queue->open_at, flight->links->events->now + rest + more);
    }
}

static void leave_queues_behind(struct flight *flight) {
    unsigned span = flight->span;
    unsigned held = MIN(span, flight->hop);
    millicycles held_back = is_at_tile(flight) ? flight->held_back : 0;
    if (flight->asked_at < flight->links->events->now || held_back > 0)
        delay_tail(flight, held, held_back);
    if (is_at_tile(flight)) {
        for (unsigned hop = flight->hop - held; hop < flight->hop; hop++)
            leave_queue(flight, hop);
    } else if (held == span) {
        leave_queue(flight, flight->hop - span);
    }
}

static event_handler ask;

static void grant(struct link *link, struct link_queue *queue, struct flight *flight) {
    struct links *links = link->links;
    const millicycles now = links->events->now;
    millicycles length = flight->hop == 0 ? flight->leaving : flight->flits * links->timing->flit;
    link->free_at = now + (link->busy % CYCLE + length) / CYCLE * CYCLE; /* fractions add up */
    link->busy += length;
    leave_queues_behind(flight);
    if (is_at_tile(flight)) {
        queue->held += flight->tile_room > 0;
        links->client->arrived(flight, now + flight->leaving);
        return;
    }
    queue->held += flits_in_one_queue(flight);
    queue->open_at = link->free_at;
    flight->second_channels |= (uint32_t)(queue != &link->queues[wanted_queue(flight)])
                               << flight->hop;
    flight->link = link_at(flight, ++flight->hop);
    if (flight->hop == 1)
        links->client->started(flight);
    event_queue_add(links->events, (struct timed_event){now + links->timing->hop, ask, flight});
}

static struct flight *take_first(struct link *link, unsigned index) {
    struct flight *flight = link->queues[index].first;
    link->queues[index].first = flight->next;
    if (!flight->next)
        link->waiting &= (uint16_t) ~(1U << index);
    return flight;
}

/* Of those that wait and have room ahead, the first to have asked goes next. */
static void arbitrate(struct link *link) {
    const millicycles now = link->links->events->now;
    struct link_queue *ahead = NULL;
    millicycles soonest = link->free_at > now ? link->free_at : UINT64_MAX, asked_at = UINT64_MAX;
    unsigned chosen = 0;
    for (unsigned left = link->free_at > now ? 0 : link->waiting; left; left &= left - 1) {
        unsigned index = (unsigned)__builtin_ctz(left);
        const struct flight *flight = link->queues[index].first;
        struct link_queue *queue = queue_with_room(link, flight);
        if (queue && queue->open_at > now) {
            soonest = MIN(soonest, queue->open_at);
        } else if (queue && flight->asked_at < asked_at) {
            asked_at = flight->asked_at;
            ahead = queue;
            chosen = index;
        }
    }
    if (ahead) {
        grant(link, ahead, take_first(link, chosen));
        soonest = link->free_at;
    }
    if (link->waiting && soonest != UINT64_MAX)
        retry_at(link, soonest);
}

static void retry(void *subject) {
    struct link *link = subject;
    if (link->retry_at == 0 || link->retry_at > link->links->events->now)
        return; /* an earlier one took its place */
    link->retry_at = 0;
    arbitrate(link);
}

static void ask(void *subject) {
    struct flight *flight = subject;
    struct link *link = flight->link;
    const millicycles now = flight->asked_at = flight->links->events->now;
    struct link_queue *ahead =
        link->waiting || link->free_at > now ? NULL : queue_with_room(link, flight);
    if (ahead && ahead->open_at <= now)
        return grant(link, ahead, flight);
    unsigned index = wanted_queue(flight);
    struct link_queue *queue = &link->queues[index];
    flight->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = flight;
    queue->last = flight;
    link->waiting |= (uint16_t)(1U << index);
    if (queue->first == flight)
        arbitrate(link);
}

void links_send(void *subject) {
    struct flight *flight = subject;
    flight->span = (uint8_t)MAX(1, flight->flits / flight->links->timing->queue_flits);
    flight->link = link_at(flight, 0);
    ask(flight);
}

void links_release_tile(struct link *into_tile, enum tile_queue queue, millicycles time) {
    into_tile->queues[queue].held--;
    into_tile->queues[queue].open_at = time;
    reopen(into_tile, &into_tile->queues[queue]);
}

void links_occupy(struct link *link, millicycles not_before, millicycles length) {
    link->free_at = MAX(link->free_at, not_before) + length;
    link->busy += length;
}
