#include "host/analysis/estimate/network.h"

#include "host/base/numbers.h"

enum { MOST_DOUBLINGS = 4 }; /* of a multicast's back-off */

/* For so long a linked multicast keeps its tree. With no limit, a replay might never end. */
#define LINKED_GAP (100 * CYCLE)

static uint32_t op_of(const struct packet *packet) {
    return packet->action->send.op;
}

static bool is_read(const struct packet *packet) {
    return op_kind(op_of(packet)) == CRADLE_READ;
}

static struct xy tile_of(const struct packet *packet, unsigned node) {
    return packet->network->tiles[op_noc(op_of(packet))][node];
}

static const struct noc_route *route_of(const struct packet *packet, unsigned from, unsigned to) {
    struct noc_route **routes = &packet->network->routes[op_noc(op_of(packet))][from];
    *routes = *routes ?: g_new0(struct noc_route, NODE_HOST);
    if ((*routes)[to].length == 0)
        (*routes)[to] = torus_route(packet->network->timing->torus, op_noc(op_of(packet)),
                                    tile_of(packet, from), tile_of(packet, to));
    return &(*routes)[to];
}

/* For the head of a packet, from one tile into the other. */
static millicycles travel_time(const struct packet *packet, unsigned from, unsigned to) {
    return (route_of(packet, from, to)->length - 1U) * packet->network->timing->noc.hop;
}

static struct link *link_into(const struct packet *packet, unsigned node) {
    const struct link_place place = {op_noc(op_of(packet)), tile_of(packet, node), LINK_INTO_TILE};
    return &packet->network->links.all[torus_link(packet->network->timing->torus, place)];
}

static uint16_t flits_with_data(const struct packet *packet) {
    return (uint16_t)(1 + divide_up(packet->bytes, packet->network->timing->noc.flit_bytes));
}

static void schedule(struct packet *packet, millicycles time, event_handler *handler) {
    event_queue_add(packet->network->events, (struct timed_event){time, handler, packet});
}

static void retire(struct packet *packet) {
    packet->routed.next = (struct routed_packet *)packet->network->free_packets;
    packet->network->free_packets = packet;
}

/* Acknowledgements meet no traffic, but each takes a cycle of the sender's last link. */
static void on_acknowledged(void *subject) {
    struct packet *packet = subject;
    struct network *network = packet->network;
    if (!(op_of(packet) & CRADLE_POSTED)) {
        struct link *link = link_into(packet, packet->core);
        links_occupy(link, network->events->now, packet->action->send.receivers * CYCLE);
        network->client->answered(packet, link->free_at + network->timing->noc.completion);
    }
    retire(packet);
}

/* A bank is one server for both NOCs and both directions. Returns when it will be done. */
static millicycles use_bank(struct packet *packet, enum dram_access access) {
    const struct dram_timing *timing = &packet->network->timing->dram[access];
    struct bank_load *bank = &packet->network->banks[packet->action->send.node - NODE_FIRST_DRAM];
    millicycles length = MAX(timing->least, packet->bytes * timing->per_kib / KIB);
    const millicycles now = packet->network->events->now;
    if (bank->used_until[!access] + timing->latency > now && bank->used_until[!access] > 0)
        length += length * packet->network->timing->dram_turnaround / 100;
    bank->free_at = bank->used_until[access] = MAX(bank->free_at, now) + length;
    bank->busy += length;
    bank->bytes += packet->bytes;
    packet->latency += timing->latency;
    return bank->free_at;
}

/* A reply from DRAM starts as soon as its tail will not overtake the bank. */
static void serve_read(struct packet *packet, millicycles arrival) {
    const struct timing *timing = packet->network->timing;
    unsigned node = packet->action->send.node;
    uint16_t flits = flits_with_data(packet);
    packet->is_reply = true;
    packet->routed = (struct routed_packet){
        .links = &packet->network->links,
        .route = route_of(packet, node, packet->core),
        .flits = flits,
        .channel = REPLY_CHANNEL,
        .tile_queue = TILE_REPLIES,
        .injection = flits * (node_is_core(node) ? timing->noc.flit_of_l1_reply : timing->noc.flit),
    };
    millicycles ready = arrival;
    if (!node_is_core(node)) {
        millicycles fetched = use_bank(packet, DRAM_READ), injection = packet->routed.injection;
        ready = MAX(fetched, arrival + injection) - injection + timing->dram[DRAM_READ].latency;
    }
    schedule(packet, ready, links_send);
}

static void on_stored(void *subject) {
    struct packet *packet = subject;
    unsigned node = packet->action->send.node;
    const millicycles now = packet->network->events->now;
    links_release_tile(link_into(packet, node), TILE_WRITES, now);
    packet->network->client->delivered(packet, now);
    schedule(packet,
             now + packet->network->timing->dram[DRAM_WRITE].latency +
                 travel_time(packet, node, packet->core),
             on_acknowledged);
}

static void serve_write(struct packet *packet, millicycles arrival) {
    unsigned node = packet->action->send.node;
    if (!node_is_core(node)) {
        millicycles stored = use_bank(packet, DRAM_WRITE);
        return schedule(packet, MAX(stored, arrival), on_stored);
    }
    packet->network->client->delivered(packet, arrival);
    schedule(packet, arrival + travel_time(packet, node, packet->core), on_acknowledged);
}

static void on_arrived(struct routed_packet *routed, millicycles time) {
    struct packet *packet = (struct packet *)routed;
    if (!packet->is_reply)
        return is_read(packet) ? serve_read(packet, time) : serve_write(packet, time);
    packet->network->client->answered(packet, time + packet->network->timing->noc.completion);
    retire(packet);
}

static void on_started(struct routed_packet *routed) {
    const struct packet *packet = (const struct packet *)routed;
    if (packet->is_reply)
        links_release_tile(link_into(packet, packet->action->send.node), TILE_READS,
                           packet->network->events->now);
    else
        packet->network->client->started(packet);
}

static void on_left(struct routed_packet *routed, millicycles time) {
    const struct packet *packet = (const struct packet *)routed;
    if (!is_read(packet))
        packet->network->client->left(packet, time);
}

static uint8_t room_at_target(const struct packet *packet) {
    const struct timing *timing = packet->network->timing;
    if (node_is_core(packet->action->send.node))
        return is_read(packet) ? timing->noc.l1_reads_at_once : 0;
    return timing->dram[is_read(packet) ? DRAM_READ : DRAM_WRITE].at_once;
}

static void send_unicast(struct packet *packet) {
    const struct noc_timing *timing = &packet->network->timing->noc;
    unsigned node = packet->action->send.node;
    uint16_t flits = is_read(packet) ? 1 : flits_with_data(packet);
    packet->latency = travel_time(packet, packet->core, node) +
                      travel_time(packet, node, packet->core) + timing->completion;
    packet->routed = (struct routed_packet){
        .links = &packet->network->links,
        .route = route_of(packet, packet->core, node),
        .flits = flits,
        .channel = op_vc(op_of(packet)) % REQUEST_CHANNELS,
        .tile_queue = is_read(packet) ? TILE_READS : TILE_WRITES,
        .tile_room = room_at_target(packet),
        .injection = flits * timing->flit,
    };
    millicycles storing = packet->bytes * packet->network->timing->dram[DRAM_WRITE].per_kib / KIB;
    if (!node_is_core(node) && !is_read(packet) && storing > packet->routed.injection)
        packet->routed.ejection_stall = storing - packet->routed.injection;
    links_send(packet);
}

static struct multicast_tree tree_of(const struct packet *packet) {
    const struct send_action *send = &packet->action->send;
    return (struct multicast_tree){op_noc(send->op), tile_of(packet, packet->core),
                                   tile_of(packet, send->node), tile_of(packet, send->high_corner)};
}

millicycles network_multicast_delay(const struct packet *packet, unsigned core) {
    const struct timing *timing = packet->network->timing;
    if (!(op_of(packet) & CRADLE_MULTICAST))
        return 0;
    return (torus_tree_hops(timing->torus, tree_of(packet), tile_of(packet, core)) + 1) *
           timing->noc.hop;
}

static millicycles reservation_time(const struct packet *packet) {
    const struct timing *timing = packet->network->timing;
    if (packet->keeps_tree)
        return 0;
    return timing->noc.reservation +
           torus_tree_depth(timing->torus, tree_of(packet)) * timing->noc.reservation_per_hop;
}

millicycles network_latency(const struct packet *packet, unsigned core) {
    return op_of(packet) & CRADLE_MULTICAST
               ? reservation_time(packet) + network_multicast_delay(packet, core)
               : travel_time(packet, packet->core, core);
}

/* It has its tree, and streams. */
static void on_multicast_started(void *subject) {
    struct packet *packet = subject;
    const struct network *network = packet->network;
    const struct multicast_tree tree = tree_of(packet);
    const struct xy torus = network->timing->torus;
    const millicycles left = network->events->now + packet->routed.injection;
    millicycles round_trip =
        (torus_tree_depth(torus, tree) + 1) * network->timing->noc.hop +
        travel_time(packet, tree.noc ? packet->action->send.node : packet->action->send.high_corner,
                    packet->core);
    packet->latency += round_trip + network->timing->noc.completion;
    network->client->started(packet);
    network->client->left(packet, left);
    network->client->delivered(packet, left);
    schedule(packet, left + round_trip, on_acknowledged);
}

/* When the last multicast of another core lets go of the tree's links. */
static millicycles reserved_by_others_until(const struct packet *packet) {
    millicycles end = 0;
    FOR_EACH (index, packet->network->tree) {
        const struct link *link = &packet->network->links.all[index];
        end = MAX(end, link->reserved_by == packet->core ? 0 : link->reserved_until);
    }
    return end;
}

/* It waits for the packets on its links, and reserves those unless the one before it kept them. */
static void take_tree(struct packet *packet) {
    struct network *network = packet->network;
    millicycles start = network->events->now;
    FOR_EACH (index, network->tree)
        start = MAX(start, network->links.all[index].free_at);
    packet->latency = reservation_time(packet);
    packet->routed.injection = flits_with_data(packet) * network->timing->noc.flit;
    FOR_EACH (index, network->tree) {
        struct link *link = &network->links.all[index];
        links_occupy(link, start, packet->latency + packet->routed.injection);
        link->reserved_by = packet->core;
        link->reserved_until = link->free_at + (op_of(packet) & CRADLE_LINKED ? LINKED_GAP : 0);
    }
    schedule(packet, start + packet->latency, on_multicast_started);
}

/* One that meets another's backs off, for longer each time. So the other's next packet wins too. */
static void send_multicast(void *subject) {
    struct packet *packet = subject;
    struct network *network = packet->network;
    const millicycles now = network->events->now;
    network->tree.count = 0;
    torus_tree_links(network->timing->torus, tree_of(packet), &network->tree);
    millicycles free_at = reserved_by_others_until(packet);
    if (free_at <= now)
        return take_tree(packet);
    packet->attempts = MIN(packet->attempts + 1, MOST_DOUBLINGS);
    millicycles again = free_at + (network->timing->noc.back_off << packet->attempts);
    network->multicast_waits += again - now;
    schedule(packet, again, send_multicast);
}

void network_send(struct network *network, const struct packet *request) {
    struct packet *packet = network->free_packets;
    if (packet) {
        network->free_packets = (struct packet *)packet->routed.next;
    } else {
        packet = g_new(struct packet, 1);
        g_ptr_array_add(network->packets, packet);
    }
    *packet = *request;
    packet->network = network;
    op_of(packet) & CRADLE_MULTICAST ? send_multicast(packet) : send_unicast(packet);
}

struct network *network_new(const struct chip *chip, struct event_queue *events,
                            const struct network_client *client) {
    static const struct links_client TILES = {on_started, on_left, on_arrived};
    struct network *network = g_new0(struct network, 1);
    network->chip = chip;
    network->timing = board_timing(chip->board);
    network->client = client;
    network->events = events;
    network->packets = g_ptr_array_new_with_free_func(g_free);
    links_init(&network->links, events, &network->timing->noc, &TILES);
    for (unsigned noc = 0; noc < CRADLE_NOCS; noc++) {
        for (unsigned node = 0; node < NODE_FIRST_DRAM + chip->board->dram_bank_count; node++) {
            if (node < chip->core_count || !node_is_core(node))
                network->tiles[noc][node] = chip_physical_tile(chip, node, noc);
        }
    }
    return network;
}

void network_free(struct network *network) {
    for (unsigned i = 0; i < CRADLE_NOCS * NODE_HOST; i++)
        g_free(network->routes[i / NODE_HOST][i % NODE_HOST]);
    g_ptr_array_unref(network->packets);
    list_clear(&network->tree);
    g_free(network);
}
