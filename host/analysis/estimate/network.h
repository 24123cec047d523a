/*
 * The NOCs with the tiles at their ends: a request goes out, an L1 or a DRAM bank serves it, and a
 * reply or an acknowledgement comes back.
 */
#pragma once

#include "host/analysis/estimate/links.h"
#include "host/analysis/estimate/recording.h"

/* One packet of a transfer, and later its reply. */
struct packet {
    struct routed_packet routed; /* first, so that each leads to the other */
    struct network *network;
    void *sender;
    const struct action *action; /* an ACTION_SEND */
    uint32_t bytes;
    uint8_t core;
    bool is_last;    /* of its transfer */
    bool keeps_tree; /* from the multicast before it, which was linked */
    bool is_reply;
    uint8_t attempts;    /* of a multicast, at reserving its tree */
    millicycles latency; /* of its round trip's first flit, with no traffic */
};

/* Times are now or later. */
struct network_client {
    void (*started)(const struct packet *packet);
    void (*left)(const struct packet *packet, millicycles time); /* its data, from L1 */
    void (*delivered)(const struct packet *packet,
                      millicycles time); /* see network_multicast_delay() */
    void (*answered)(const struct packet *packet, millicycles time); /* a barrier could tell */
};

struct bank_load {
    millicycles free_at;
    millicycles used_until[DRAM_ACCESSES];
    millicycles busy;
    uint64_t bytes;
};

struct network {
    const struct chip *chip;
    const struct timing *timing;
    const struct network_client *client;
    struct event_queue *events;
    struct links links;
    struct bank_load banks[CRADLE_MAX_DRAM_BANKS];
    millicycles multicast_waits; /* for links that others were using */

    struct xy tiles[CRADLE_NOCS][NODE_HOST];
    struct noc_route *routes[CRADLE_NOCS][NODE_HOST]; /* from each node to all, once needed */
    struct packet *free_packets;
    GPtrArray *packets;
    struct word_list tree;
};

struct network *network_new(const struct chip *chip, struct event_queue *events,
                            const struct network_client *client);
void network_free(struct network *network);

/* Now. The caller fills the fields from `sender` to `keeps_tree`. */
void network_send(struct network *network, const struct packet *request);

/* How much later than the time given to `delivered` the packet reaches that core. */
millicycles network_multicast_delay(const struct packet *packet, unsigned core);

/* How long its head would take to that core, with no traffic. */
millicycles network_latency(const struct packet *packet, unsigned core);
