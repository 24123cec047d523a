#include "host/launch/spans.h"

struct edge_list LIST_OF(uint32_t);
struct open_regions LIST_OF(const struct region *);

static int ascending(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static struct edge_list edges_of(struct region_list regions, uint32_t free_to) {
    struct edge_list edges = {0};
    list_add(&edges, 0);
    list_add(&edges, free_to);
    FOR_EACH (region, regions) {
        list_add(&edges, region.start);
        list_add(&edges, region.end);
    }
    list_sort(&edges, ascending);
    return edges;
}

/* Between two neighbouring edges, inside all of `open`. The limit is 0 if no transfer may start. */
static struct span_bounds bounds_between(struct open_regions open, uint32_t start, uint32_t end,
                                         uint32_t free_to) {
    struct span_bounds bounds = {.start = start, .end = end};
    FOR_EACH (region, open) {
        if (!region_is_guard(region) && region->end > bounds.limit)
            bounds = (struct span_bounds){start, end, region->end, region};
    }
    if (open.count == 0 && start < free_to)
        bounds.limit = free_to;
    return bounds;
}

struct span_bounds_list spans_from_regions(struct region_list regions, uint32_t free_to) {
    struct edge_list edges = edges_of(regions, free_to);
    struct open_regions open = {0};
    struct span_bounds_list spans = {0};
    for (unsigned i = 1, next = 0; i < edges.count; i++) {
        uint32_t start = edges.items[i - 1];
        for (; next < regions.count && regions.items[next].start <= start; next++)
            list_add(&open, &regions.items[next]);
        for (unsigned k = open.count; k-- > 0;) {
            if (open.items[k]->end <= start)
                list_remove(&open, k);
        }
        const struct span_bounds bounds = bounds_between(open, start, edges.items[i], free_to);
        if (bounds.end > bounds.start && bounds.limit > 0)
            list_add(&spans, bounds);
    }
    list_clear(&open);
    list_clear(&edges);
    return spans;
}
