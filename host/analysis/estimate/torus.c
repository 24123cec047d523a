#include "host/analysis/estimate/torus.h"

unsigned torus_link(struct xy torus, struct link_place place) {
    return ((place.noc * torus.y + place.tile.y) * torus.x + place.tile.x) * LINK_KINDS +
           place.kind;
}

struct link_place torus_link_place(struct xy torus, unsigned link) {
    unsigned tile = link / LINK_KINDS;
    return (struct link_place){(uint8_t)(tile / torus.x / torus.y),
                               {(uint8_t)(tile % torus.x), (uint8_t)(tile / torus.x % torus.y)},
                               link % LINK_KINDS};
}

static uint8_t step_round(unsigned ring, unsigned noc, unsigned from) {
    return (uint8_t)((from + (noc == 0 ? 1 : ring - 1)) % ring);
}

static unsigned steps_round(unsigned ring, unsigned noc, unsigned from, unsigned to) {
    return (noc == 0 ? ring + to - from : ring + from - to) % ring;
}

struct xy torus_next_tile(struct xy torus, struct link_place place) {
    if (place.kind == LINK_ALONG_X)
        return (struct xy){step_round(torus.x, place.noc, place.tile.x), place.tile.y};
    return (struct xy){place.tile.x, step_round(torus.y, place.noc, place.tile.y)};
}

static unsigned coordinate(struct xy tile, enum link_kind axis) {
    return axis == LINK_ALONG_X ? tile.x : tile.y;
}

/* Moves `at` along its axis, as far as `to`. */
static void go_along(struct xy torus, struct link_place *at, struct xy to,
                     struct noc_route *route) {
    bool past_seam = false;
    while (coordinate(at->tile, at->kind) != coordinate(to, at->kind)) {
        struct xy next = torus_next_tile(torus, *at);
        past_seam |= coordinate(at->noc == 0 ? next : at->tile, at->kind) == 0;
        route->past_seam |= (uint32_t)past_seam << route->length;
        route->links[route->length++] = (uint16_t)torus_link(torus, *at);
        at->tile = next;
    }
}

struct noc_route torus_route(struct xy torus, unsigned noc, struct xy from, struct xy to) {
    struct link_place at = {(uint8_t)noc, from, LINK_OUT_OF_TILE};
    struct noc_route route = {.length = 1, .links = {(uint16_t)torus_link(torus, at)}};
    at.kind = noc == 0 ? LINK_ALONG_X : LINK_ALONG_Y;
    go_along(torus, &at, to, &route);
    at.kind = noc == 0 ? LINK_ALONG_Y : LINK_ALONG_X;
    go_along(torus, &at, to, &route);
    at.kind = LINK_INTO_TILE;
    route.links[route.length++] = (uint16_t)torus_link(torus, at);
    return route;
}

unsigned torus_hops(struct xy torus, unsigned noc, struct xy from, struct xy to) {
    return steps_round(torus.x, noc, from.x, to.x) + steps_round(torus.y, noc, from.y, to.y);
}

static struct xy first_corner(struct multicast_tree tree) {
    return tree.noc == 0 ? tree.low : tree.high;
}

static struct xy last_corner(struct multicast_tree tree) {
    return tree.noc == 0 ? tree.high : tree.low;
}

/* The last that the packet reaches: for a sender among the rows, the one before its own. */
static uint8_t furthest_row(struct xy torus, struct multicast_tree tree) {
    bool is_among = tree.from.y >= tree.low.y && tree.from.y <= tree.high.y;
    return is_among && tree.from.y != first_corner(tree).y
               ? step_round(torus.y, !tree.noc, tree.from.y)
               : last_corner(tree).y;
}

static void add_links(struct xy torus, struct link_place *at, struct xy to,
                      struct word_list *links) {
    struct noc_route route = {0};
    go_along(torus, at, to, &route);
    for (unsigned i = 0; i < route.length; i++)
        list_add(links, route.links[i]);
}

void torus_tree_links(struct xy torus, struct multicast_tree tree, struct word_list *links) {
    const uint8_t noc = (uint8_t)tree.noc;
    list_add(links, torus_link(torus, (struct link_place){noc, tree.from, LINK_OUT_OF_TILE}));
    struct link_place trunk = {noc, tree.from, LINK_ALONG_X};
    add_links(torus, &trunk, first_corner(tree), links);
    trunk.kind = LINK_ALONG_Y;
    add_links(torus, &trunk, (struct xy){0, furthest_row(torus, tree)}, links);
    for (uint8_t y = tree.low.y; y <= tree.high.y; y++) {
        struct link_place row = {noc, {first_corner(tree).x, y}, LINK_ALONG_X};
        add_links(torus, &row, last_corner(tree), links);
        for (uint8_t x = tree.low.x; x <= tree.high.x; x++) {
            if (x != tree.from.x || y != tree.from.y)
                list_add(links,
                         torus_link(torus, (struct link_place){noc, {x, y}, LINK_INTO_TILE}));
        }
    }
}

unsigned torus_tree_hops(struct xy torus, struct multicast_tree tree, struct xy receiver) {
    const struct xy row_start = {first_corner(tree).x, receiver.y};
    return torus_hops(torus, tree.noc, tree.from, row_start) +
           torus_hops(torus, tree.noc, row_start, receiver);
}

unsigned torus_tree_depth(struct xy torus, struct multicast_tree tree) {
    return torus_tree_hops(torus, tree,
                           (struct xy){last_corner(tree).x, furthest_row(torus, tree)});
}
