#include "host/tools/debug/points.h"

void points_init(struct points *points, struct target *target) {
    *points = (struct points){.target = target};
}

void points_clear(struct points *points) {
    list_clear(&points->wanted);
    list_clear(&points->noc_watches);
    list_clear(&points->placed);
}

static int find(struct point_list list, struct point point) {
    for (unsigned i = 0; i < list.count; i++) {
        struct point other = list.items[i];
        if (other.kind == point.kind && other.address == point.address &&
            other.bytes == point.bytes)
            return (int)i;
    }
    return -1;
}

static void add(struct point_list *list, struct point point) {
    if (find(*list, point) < 0)
        list_add(list, point);
}

static struct point breakpoint(uint32_t address) {
    return (struct point){POINT_BREAK, address, INSTRUCTION_BYTES};
}

static bool is_watch(struct point point) {
    return point.kind >= POINT_WRITE;
}

void points_want(struct points *points, struct point point, bool wanted) {
    if (!is_watch(point))
        point = breakpoint(point.address);
    int index = find(points->wanted, point);
    if (wanted)
        list_add(&points->wanted, point);
    else if (index >= 0)
        list_remove(&points->wanted, (unsigned)index);
}

bool points_break_at(const struct points *points, uint32_t address) {
    return find(points->wanted, breakpoint(address)) >= 0;
}

static uint32_t engine_address(const struct points *points, unsigned node, uint32_t address) {
    return target_guest_address(points->target, node, address, 1);
}

static unsigned core_of(const struct points *points, unsigned risc) {
    return points->target->map->agents[risc].core;
}

static bool is_in_l1(const struct points *points, struct point point) {
    return point.address < points->target->map->chip->board->l1_bytes;
}

static void add_aliases(const struct points *points, struct point point, struct point_list *list) {
    for (unsigned risc = 0; risc < points->target->map->risc_count; risc++) {
        uint32_t alias = engine_address(points, core_of(points, risc), point.address);
        if (points->watchers[risc])
            add(list, (struct point){point.kind, alias, point.bytes});
    }
}

static void add_wanted(const struct points *points, bool watching, struct point_list *list) {
    FOR_EACH (point, points->wanted) {
        if (watching || !is_watch(point))
            add(list, point);
        if (watching && is_watch(point) && is_in_l1(points, point))
            add_aliases(points, point, list);
    }
    for (unsigned i = 0; watching && i < points->noc_watches.count; i++) {
        struct node_range watch = points->noc_watches.items[i];
        uint32_t address = engine_address(points, watch.node, watch.address);
        add(list, (struct point){POINT_WRITE, address, watch.bytes});
    }
}

static void set_difference(struct points *points, struct point_list these,
                           struct point_list but_those, bool present) {
    for (unsigned i = 0; i < these.count; i++) {
        if (find(but_those, these.items[i]) < 0)
            stub_set_point(&points->target->stub, these.items[i], present);
    }
}

void points_place(struct points *points, const uint32_t *own, size_t own_count, bool watching) {
    struct point_list old = points->placed;
    points->placed = (struct point_list){0};
    for (size_t i = 0; i < own_count; i++)
        add(&points->placed, breakpoint(own[i]));
    add_wanted(points, watching, &points->placed);
    set_difference(points, old, points->placed, false);
    set_difference(points, points->placed, old, true);
    list_clear(&old);
}

static bool concerns(const struct points *points, struct watch_hit hit, unsigned risc,
                     uint32_t address) {
    unsigned core = core_of(points, hit.risc);
    if (!is_in_l1(points, hit.point))
        return address == hit.point.address && risc == hit.risc;
    return address == engine_address(points, core, hit.point.address) ||
           (address == hit.point.address && core_of(points, risc) == core);
}

static bool has_watch(const struct points *points, unsigned watcher, unsigned risc,
                      uint32_t address, struct watch_hit *hit) {
    for (unsigned i = 0; points->watchers[watcher] && i < points->wanted.count; i++) {
        struct watch_hit candidate = {watcher, points->wanted.items[i]};
        if (is_watch(candidate.point) && concerns(points, candidate, risc, address)) {
            *hit = candidate;
            return true;
        }
    }
    return false;
}

bool points_find_watcher(const struct points *points, unsigned risc, uint32_t address,
                         struct watch_hit *hit) {
    bool found = has_watch(points, risc, risc, address, hit);
    for (unsigned watcher = 0; !found && watcher < points->target->map->risc_count; watcher++)
        found = has_watch(points, watcher, risc, address, hit);
    return found;
}

static bool overlap(struct node_range one, struct node_range other) {
    return one.node == other.node && one.address < (uint64_t)other.address + other.bytes &&
           other.address < (uint64_t)one.address + one.bytes;
}

bool points_find_l1_watcher(const struct points *points, struct node_range extent,
                            enum point_kind kind, struct watch_hit *hit) {
    for (unsigned risc = 0; risc < points->target->map->risc_count; risc++) {
        for (unsigned i = 0; points->watchers[risc] && i < points->wanted.count; i++) {
            struct point point = points->wanted.items[i];
            struct node_range watched = {core_of(points, risc), point.address, point.bytes};
            if ((point.kind == kind || point.kind == POINT_ACCESS) && overlap(watched, extent)) {
                *hit = (struct watch_hit){risc, point};
                return true;
            }
        }
    }
    return false;
}

bool points_watch_core(const struct points *points, unsigned core) {
    const struct node_range l1 = {core, 0, points->target->map->chip->board->l1_bytes};
    struct watch_hit hit;
    return points_find_l1_watcher(points, l1, POINT_WRITE, &hit) ||
           points_find_l1_watcher(points, l1, POINT_READ, &hit) ||
           points_find_noc_watch(points, l1) > 0;
}

unsigned points_find_noc_watch(const struct points *points, struct node_range extent) {
    for (unsigned i = 0; i < points->noc_watches.count; i++) {
        if (overlap(points->noc_watches.items[i], extent))
            return i + 1;
    }
    return 0;
}
