#include "host/analysis/estimate/links.h"

void links_init(struct links *links, struct event_queue *events, const struct noc_timing *timing,
                const struct links_client *client) {
    links->events = events;
    links->timing = timing;
    links->client = client;
    for (unsigned i = 0; i < TORUS_LINKS; i++)
        links->all[i].links = links;
}

static struct link *link_at(const struct routed_packet *packet, unsigned hop) {
    return &packet->links->all[packet->route->links[hop]];
}

/* Of a reply's two, the first. */
static unsigned channel_at(const struct routed_packet *packet, unsigned hop) {
    return packet->channel + (packet->route->past_dateline >> hop & 1) * CHANNELS_BEFORE_DATELINE;
}

static struct link_queue *queue_held(const struct routed_packet *packet, unsigned hop) {
    unsigned second = packet->second_channels >> hop & 1;
    return &link_at(packet, hop)->queues[channel_at(packet, hop) + second];
}

/* Worked out once for each hop, so that a packet that waits costs no look at its route. */
static inline void aim_at_hop(struct routed_packet *packet, unsigned hop) {
    packet->hop = (uint8_t)hop;
    packet->link = link_at(packet, hop);
    packet->is_at_tile = hop == packet->route->length - 1U;
    packet->wanted_queue =
        (uint8_t)(packet->is_at_tile ? packet->tile_queue : channel_at(packet, hop));
}

/* The queue of its next link that it can enter soonest, or NULL if all that it may use are full. */
static inline struct link_queue *queue_with_room(struct link *link,
                                                 const struct routed_packet *packet) {
    struct link_queue *first = &link->queues[packet->wanted_queue], *second = first + 1;
    if (packet->is_at_tile)
        return !packet->tile_room || first->held < packet->tile_room ? first : NULL;
    uint32_t room = link->links->timing->queue_flits;
    bool first_fits = first->held < room;
    if (packet->channel == REPLY_CHANNEL && second->held < room &&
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

static uint16_t flits_in_one_queue(const struct routed_packet *packet) {
    return (uint16_t)MIN(packet->flits, packet->links->timing->queue_flits);
}

static void leave_queue(struct routed_packet *packet, unsigned hop) {
    struct link *link = link_at(packet, hop);
    struct link_queue *queue = queue_held(packet, hop);
    const uint32_t room = packet->links->timing->queue_flits;
    bool was_full = queue->held >= room;
    queue->held -= flits_in_one_queue(packet);
    if (was_full && queue->held < room)
        reopen(link, queue);
    if (hop == 0)
        packet->links->client->left(packet, MAX(queue->open_at, packet->links->events->now));
}

/* The head moves on after a stall: each queue behind it has all the flits that lie further back. */
static void delay_tail(const struct routed_packet *packet, unsigned queues, millicycles more) {
    const struct noc_timing *timing = packet->links->timing;
    for (unsigned back = 1; back <= queues && back * timing->queue_flits < packet->flits; back++) {
        struct link_queue *queue = queue_held(packet, packet->hop - back);
        millicycles rest = (packet->flits - back * timing->queue_flits) * timing->flit;
        queue->open_at = MAX(queue->open_at, packet->links->events->now + rest + more);
    }
}

static void leave_queues_behind(struct routed_packet *packet) {
    unsigned span = packet->span;
    unsigned held = MIN(span, packet->hop);
    millicycles ejection_stall = packet->is_at_tile ? packet->ejection_stall : 0;
    if (packet->requested_at < packet->links->events->now || ejection_stall > 0)
        delay_tail(packet, held, ejection_stall);
    if (packet->is_at_tile) {
        for (unsigned hop = packet->hop - held; hop < packet->hop; hop++)
            leave_queue(packet, hop);
    } else if (held == span) {
        leave_queue(packet, packet->hop - span);
    }
}

static event_handler request_link;

static void grant(struct link *link, struct link_queue *queue, struct routed_packet *packet) {
    struct links *links = link->links;
    const millicycles now = links->events->now;
    millicycles length = packet->hop == 0 ? packet->injection : packet->flits * links->timing->flit;
    link->free_at = now + (link->busy % CYCLE + length) / CYCLE * CYCLE; /* fractions add up */
    link->busy += length;
    leave_queues_behind(packet);
    if (packet->is_at_tile) {
        queue->held += packet->tile_room > 0;
        links->client->arrived(packet, now + packet->injection);
        return;
    }
    queue->held += flits_in_one_queue(packet);
    queue->open_at = link->free_at;
    packet->second_channels |= (uint32_t)(queue != &link->queues[packet->wanted_queue])
                               << packet->hop;
    aim_at_hop(packet, packet->hop + 1U);
    if (packet->hop == 1)
        links->client->started(packet);
    event_queue_add(links->events,
                    (struct timed_event){now + links->timing->hop, request_link, packet});
}

static struct routed_packet *take_first(struct link *link, unsigned index) {
    struct routed_packet *packet = link->queues[index].first;
    link->queues[index].first = packet->next;
    if (!packet->next)
        link->waiting &= (uint16_t) ~(1U << index);
    return packet;
}

/* Of those that wait and have room ahead, the first to have asked goes next. */
static void arbitrate(struct link *link) {
    const millicycles now = link->links->events->now;
    struct link_queue *ahead = NULL;
    millicycles soonest = link->free_at > now ? link->free_at : UINT64_MAX,
                requested_at = UINT64_MAX;
    unsigned chosen = 0;
    for (unsigned left = link->free_at > now ? 0 : link->waiting; left; left &= left - 1) {
        unsigned index = (unsigned)__builtin_ctz(left);
        const struct routed_packet *packet = link->queues[index].first;
        struct link_queue *queue = queue_with_room(link, packet);
        if (queue && queue->open_at > now) {
            soonest = MIN(soonest, queue->open_at);
        } else if (queue && packet->requested_at < requested_at) {
            requested_at = packet->requested_at;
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

static void request_link(void *subject) {
    struct routed_packet *packet = subject;
    struct link *link = packet->link;
    const millicycles now = packet->requested_at = packet->links->events->now;
    struct link_queue *ahead =
        link->waiting || link->free_at > now ? NULL : queue_with_room(link, packet);
    if (ahead && ahead->open_at <= now)
        return grant(link, ahead, packet);
    unsigned index = packet->wanted_queue;
    struct link_queue *queue = &link->queues[index];
    packet->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = packet;
    queue->last = packet;
    link->waiting |= (uint16_t)(1U << index);
    if (queue->first == packet)
        arbitrate(link);
}

void links_send(void *subject) {
    struct routed_packet *packet = subject;
    packet->span = (uint8_t)MAX(1, packet->flits / packet->links->timing->queue_flits);
    aim_at_hop(packet, 0);
    request_link(packet);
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
