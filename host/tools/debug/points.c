#include "host/tools/debug/points.h"

static GArray *point_array_new(void) {
    return g_array_new(false, false, sizeof(struct point));
}

void points_init(struct points *points, struct target *target) {
    *points = (struct points){.target = target,
                              .wanted = point_array_new(),
                              .noc_watches = g_array_new(false, false, sizeof(struct node_range)),
                              .placed = point_array_new()};
}

void points_clear(struct points *points) {
    g_array_unref(points->wanted);
    g_array_unref(points->noc_watches);
    g_array_unref(points->placed);
}

static struct point point_at(const GArray *array, unsigned index) {
    return g_array_index(array, struct point, index);
}

static int find(const GArray *array, struct point point) {
    for (unsigned i = 0; i < array->len; i++) {
        struct point other = point_at(array, i);
        if (other.kind == point.kind && other.address == point.address &&
            other.bytes == point.bytes)
            return (int)i;
    }
    return -1;
}

static void add(GArray *array, struct point point) {
    if (find(array, point) < 0)
        g_array_append_val(array, point);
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
        g_array_append_val(points->wanted, point);
    else if (index >= 0)
        g_array_remove_index(points->wanted, (unsigned)index);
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

static void add_aliases(const struct points *points, struct point point, GArray *array) {
    for (unsigned risc = 0; risc < points->target->map->risc_count; risc++) {
        uint32_t alias = engine_address(points, core_of(points, risc), point.address);
        if (points->watchers[risc])
            add(array, (struct point){point.kind, alias, point.bytes});
    }
}

static void add_wanted(const struct points *points, bool watching, GArray *array) {
    for (unsigned i = 0; i < points->wanted->len; i++) {
        struct point point = point_at(points->wanted, i);
        if (watching || !is_watch(point))
            add(array, point);
        if (watching && is_watch(point) && is_in_l1(points, point))
            add_aliases(points, point, array);
    }
    for (unsigned i = 0; watching && i < points->noc_watches->len; i++) {
        struct node_range watch = g_array_index(points->noc_watches, struct node_range, i);
        uint32_t address = engine_address(points, watch.node, watch.address);
        add(array, (struct point){POINT_WRITE, address, watch.bytes});
    }
}

static void set_difference(struct points *points, const GArray *these, const GArray *but_those,
                           bool present) {
    for (unsigned i = 0; i < these->len; i++) {
        if (find(but_those, point_at(these, i)) < 0)
            stub_set_point(&points->target->stub, point_at(these, i), present);
    }
}

void points_place(struct points *points, const uint32_t *own, size_t own_count, bool watching) {
    g_autoptr(GArray) old = points->placed;
    points->placed = point_array_new();
    for (size_t i = 0; i < own_count; i++)
        add(points->placed, breakpoint(own[i]));
    add_wanted(points, watching, points->placed);
    set_difference(points, old, points->placed, false);
    set_difference(points, points->placed, old, true);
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
    for (unsigned i = 0; points->watchers[watcher] && i < points->wanted->len; i++) {
        struct watch_hit candidate = {watcher, point_at(points->wanted, i)};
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

unsigned points_find_noc_watch(const struct points *points, struct node_range extent) {
    for (unsigned i = 0; i < points->noc_watches->len; i++) {
        struct node_range watch = g_array_index(points->noc_watches, struct node_range, i);
        if (watch.node == extent.node && watch.address < (uint64_t)extent.address + extent.bytes &&
            extent.address < watch.address + watch.bytes)
            return i + 1;
    }
    return 0;
}
