#include "host/launch/spans.h"

static int ascending(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static GArray *edges_of(const GArray *regions, uint32_t free_to) {
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_append_vals(edges, (uint32_t[]){0, free_to}, 2);
    for (unsigned i = 0; i < regions->len; i++) {
        const struct region *region = &g_array_index(regions, struct region, i);
        g_array_append_vals(edges, (uint32_t[]){region->start, region->end}, 2);
    }
    g_array_sort(edges, ascending);
    return edges;
}

/* The span between two neighbouring edges. Its limit is 0 if no transfer may start there. */
static struct span span_between(const GArray *regions, uint32_t start, uint32_t end,
                                uint32_t free_to) {
    struct span span = {.start = start, .length = end - start};
    bool guarded = false;
    for (unsigned i = 0; i < regions->len; i++) {
        const struct region *region = &g_array_index(regions, struct region, i);
        if (start < region->start || start >= region->end)
            continue;
        if (region_is_guard(region))
            guarded = true;
        else
            span.limit = MAX(span.limit, region->end);
    }
    span.declared = span.limit != 0;
    if (!span.declared && !guarded && start < free_to)
        span.limit = free_to;
    return span;
}

GArray *spans_from_regions(const GArray *regions, uint32_t free_to) {
    g_autoptr(GArray) edges = edges_of(regions, free_to);
    const uint32_t *edge = (const uint32_t *)edges->data;
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(struct span));
    for (unsigned i = 1; i < edges->len; i++) {
        struct span span = span_between(regions, edge[i - 1], edge[i], free_to);
        if (span.length > 0 && span.limit > 0)
            g_array_append_val(spans, span);
    }
    return spans;
}
