/*
 * The two NOCs' links and routes. NOC 0 goes right and then down, NOC 1 up and then left, and both
 * wrap round. Tiles are in physical coordinates.
 */
#pragma once

#include "host/base/list.h"
#include "host/model/chip/timing.h"

/* Each tile has one of each on each NOC. The two between routers are those that leave it. */
enum link_kind { LINK_OUT_OF_TILE, LINK_ALONG_X, LINK_ALONG_Y, LINK_INTO_TILE, LINK_KINDS };

enum { TORUS_LINKS = CRADLE_NOCS * TORUS_MOST_TILES * LINK_KINDS, LONGEST_ROUTE = 32 };

struct link_place {
    uint8_t noc;
    struct xy tile;
    enum link_kind kind;
};

/* Whether it joins a tile to its router. */
static inline bool link_is_port(struct link_place place) {
    return place.kind == LINK_INTO_TILE || place.kind == LINK_OUT_OF_TILE;
}

unsigned torus_link(struct xy torus, struct link_place place);
struct link_place torus_link_place(struct xy torus, unsigned link);

/* Where a link between routers leads. */
struct xy torus_next_tile(struct xy torus, struct link_place place);

struct noc_route {
    uint32_t past_dateline; /* a bit for each link at or after the one by which its ring wraps */
    uint8_t length;
    uint16_t links[LONGEST_ROUTE]; /* from the one out of a tile to the one into a tile */
};

struct noc_route torus_route(struct xy torus, unsigned noc, struct xy from, struct xy to);

/* It goes along x until it is in its columns, along y through its rows, and along each row. */
struct multicast_tree {
    unsigned noc;
    struct xy from;
    struct xy low;
    struct xy high;
};

void torus_tree_links(struct xy torus, struct multicast_tree tree, struct word_list *links);
unsigned torus_tree_hops(struct xy torus, struct multicast_tree tree, struct xy receiver);
unsigned torus_tree_depth(struct xy torus, struct multicast_tree tree);
