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

static uint8_t step_on_ring(unsigned ring, unsigned noc, unsigned from) {
    return (uint8_t)((from + (noc == 0 ? 1 : ring - 1)) % ring);
}

static unsigned steps_on_ring(unsigned ring, unsigned noc, unsigned from, unsigned to) {
    return (noc == 0 ? ring + to - from : ring + from - to) % ring;
}

struct xy torus_next_tile(struct xy torus, struct link_place place) {
    if (place.kind == LINK_ALONG_X)
        return (struct xy){step_on_ring(torus.x, place.noc, place.tile.x), place.tile.y};
    return (struct xy){place.tile.x, step_on_ring(torus.y, place.noc, place.tile.y)};
}

static unsigned coordinate(struct xy tile, enum link_kind axis) {
    return axis == LINK_ALONG_X ? tile.x : tile.y;
}

/* Moves `at` along its axis, as far as `to`. */
static void go_along(struct xy torus, struct link_place *at, struct xy to,
                     struct noc_route *route) {
    bool past_dateline = false;
    while (coordinate(at->tile, at->kind) != coordinate(to, at->kind)) {
        struct xy next = torus_next_tile(torus, *at);
        past_dateline |= coordinate(at->noc == 0 ? next : at->tile, at->kind) == 0;
        route->past_dateline |= (uint32_t)past_dateline << route->length;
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

/* Between routers. */
static unsigned torus_hops(struct xy torus, unsigned noc, struct xy from, struct xy to) {
    return steps_on_ring(torus.x, noc, from.x, to.x) + steps_on_ring(torus.y, noc, from.y, to.y);
}

/* Along one axis: where the packet enters the rectangle's span, and the last place it reaches. */
struct tree_span {
    uint8_t first;
    uint8_t last;
};

/* A sender within the span starts at once, and goes round the ring to the place before its own. */
static struct tree_span span_along(struct xy torus, struct multicast_tree tree,
                                   enum link_kind axis) {
    uint8_t own = (uint8_t)coordinate(tree.from, axis);
    uint8_t low = (uint8_t)coordinate(tree.low, axis), high = (uint8_t)coordinate(tree.high, axis);
    const struct tree_span whole = {tree.noc == 0 ? low : high, tree.noc == 0 ? high : low};
    if (own < low || own > high || own == whole.first)
        return whole;
    return (struct tree_span){own, step_on_ring(coordinate(torus, axis), !tree.noc, own)};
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
    const struct tree_span columns = span_along(torus, tree, LINK_ALONG_X);
    list_add(links, torus_link(torus, (struct link_place){noc, tree.from, LINK_OUT_OF_TILE}));
    struct link_place trunk = {noc, tree.from, LINK_ALONG_X};
    add_links(torus, &trunk, (struct xy){columns.first, 0}, links);
    trunk.kind = LINK_ALONG_Y;
    add_links(torus, &trunk, (struct xy){0, span_along(torus, tree, LINK_ALONG_Y).last}, links);
    for (uint8_t y = tree.low.y; y <= tree.high.y; y++) {
        struct link_place row = {noc, {columns.first, y}, LINK_ALONG_X};
        add_links(torus, &row, (struct xy){columns.last, 0}, links);
        for (struct xy at = {tree.low.x, y}; at.x <= tree.high.x; at.x++) {
            if (at.x != tree.from.x || at.y != tree.from.y)
                list_add(links, torus_link(torus, (struct link_place){noc, at, LINK_INTO_TILE}));
        }
    }
}

unsigned torus_tree_hops(struct xy torus, struct multicast_tree tree, struct xy receiver) {
    const struct xy row_start = {span_along(torus, tree, LINK_ALONG_X).first, receiver.y};
    return torus_hops(torus, tree.noc, tree.from, row_start) +
           torus_hops(torus, tree.noc, row_start, receiver);
}

unsigned torus_tree_depth(struct xy torus, struct multicast_tree tree) {
    return torus_tree_hops(torus, tree,
                           (struct xy){span_along(torus, tree, LINK_ALONG_X).last,
                                       span_along(torus, tree, LINK_ALONG_Y).last});
}
