/* Whatever takes part in launches: each analysis, the profiler, the debugger. */
#pragma once

#include "host/launch/launch.h"

struct observer {
    /* Before each launch: it may add flags, listeners and a debugger. */
    bool (*begin)(void *context, const struct launch_map *map, struct launch_request *request,
                  GError **error);
    /* After each launch that it began, however that went. May be NULL. */
    void (*end)(void *context);
    void *context;
};

struct observer_list LIST_OF(struct observer);

/* As launch_run(), between the observers' beginnings, in order, and their ends, in reverse. */
bool launch_observed(struct guest *guest, const struct launch_map *map,
                     struct launch_request *request, struct observer_list observers,
                     struct launch_result *result, GError **error);
