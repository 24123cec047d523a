/* What gdb's `cradle` commands show. Each appends whole lines to the query's answer. */
#pragma once

#include <jansson.h>

#include "host/tools/debug/control.h"

struct debug_query {
    struct control *control;
    const struct launch_map *map;
    unsigned risc; /* gdb's selected thread */
    unsigned core; /* and its core */
    const json_t *request;
    GString *answer;
};

/* A field of the request, or `otherwise`. */
static inline int64_t query_number(const struct debug_query *query, const char *key,
                                   int64_t otherwise) {
    const json_t *value = json_object_get(query->request, key);
    return json_is_integer(value) ? json_integer_value(value) : otherwise;
}

bool view_cores(const struct debug_query *query, GError **error);
bool view_cbs(const struct debug_query *query, GError **error);
bool view_semaphores(const struct debug_query *query, GError **error);
bool view_transfers(const struct debug_query *query, GError **error);

/* tensix_views.c */
bool view_queues(const struct debug_query *query, GError **error);
bool view_dst(const struct debug_query *query, GError **error);

struct index_slice {
    unsigned from;
    unsigned to;
    unsigned step;
};

/* page_view.c. The table's lines are labelled with the indices of `labels`. */
void view_table(GString *answer, const GPtrArray *texts, unsigned columns,
                struct index_slice labels);
bool view_page(const struct debug_query *query, GError **error);
