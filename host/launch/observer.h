/*
 * An observer: hooks that run before and after each launch. Each analysis, the profiler and the
 * debugger has one, and adds its listeners from `begin`.
 */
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

/* As launch_run(), after each observer's `begin` in order, and before each `end` in reverse. */
bool launch_run_observed(struct guest *guest, const struct launch_map *map,
                         struct launch_request *request, struct observer_list observers,
                         struct launch_result *result, GError **error);
