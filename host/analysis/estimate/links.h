/*
 * Moves packets over the links, with wormhole switching.
 *
 * A link carries one packet at a time, and ends in a queue for each virtual channel. A packet holds
 * each queue until its tail has left, so one that stalls ties up the queues behind its head. At the
 * link into a tile, the queues count the packets that the tile is serving.
 */
#pragma once

#include "host/analysis/estimate/event_queue.h"
#include "host/analysis/estimate/torus.h"

/* Replies have two channels. Past a ring's dateline a second set stops deadlock. */
enum { REQUEST_CHANNELS = 4, REPLY_CHANNEL = REQUEST_CHANNELS, CHANNELS_BEFORE_DATELINE = 6 };
enum { LINK_CHANNELS = 2 * CHANNELS_BEFORE_DATELINE };

/* The queues of a link into a tile. */
enum tile_queue { TILE_READS, TILE_WRITES, TILE_REPLIES };

/* The part of a packet that the links know. Its sender zeroes all from `hop` on. */
struct routed_packet {
    struct links *links;
    const struct noc_route *route;
    uint16_t flits;
    uint8_t channel;
    uint8_t tile_queue;
    uint8_t tile_room;          /* for so many packets in that queue; 0 if it has no limit */
    millicycles injection;      /* how long its flits take to leave their tile */
    millicycles ejection_stall; /* how much more slowly the far tile takes them in */

    uint8_t hop;
    uint8_t span; /* how many queues it fills when it stalls */
    uint8_t wanted_queue;
    bool is_at_tile;
    uint32_t second_channels; /* a bit for each link on which a reply took the second */
    struct link *link;        /* of that hop */
    millicycles requested_at;
    struct routed_packet *next;
};

struct link_queue {
    struct routed_packet *first, *last; /* those that wait to enter */
    millicycles open_at;
    uint16_t held;
};

struct link {
    millicycles free_at;
    millicycles busy;
    millicycles retry_at; /* of the event that will look at its waiters, or 0 */
    struct links *links;
    millicycles reserved_until; /* against the multicasts of other cores than this one: */
    uint8_t reserved_by;
    uint16_t waiting; /* a bit for each queue */
    struct link_queue queues[LINK_CHANNELS];
};

/* Its head leaves the tile; its tail does; its tail arrives, and the links are done with it. */
struct links_client {
    void (*started)(struct routed_packet *packet);
    void (*left)(struct routed_packet *packet, millicycles time);
    void (*arrived)(struct routed_packet *packet, millicycles time);
};

struct links {
    struct event_queue *events;
    const struct noc_timing *timing;
    const struct links_client *client;
    struct link all[TORUS_LINKS];
};

void links_init(struct links *links, struct event_queue *events, const struct noc_timing *timing,
                const struct links_client *client);

/* Sends a packet now. It has the signature of an event's handler. */
void links_send(void *subject);

/* A packet that arrived in a queue with a limit has been served, at that time. */
void links_release_tile(struct link *into_tile, enum tile_queue queue, millicycles time);

/* Takes a link for something that meets no traffic: from when it is next free, but not before. */
void links_occupy(struct link *link, millicycles not_before, millicycles length);
