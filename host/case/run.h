/* Running a case: case -> images -> launches -> dumps and events -> findings -> report. */
#pragma once

#include "host/case/build.h"
#include "host/launch/launch.h"
#include "host/report/report.h"

/* Something that takes part in a run, such as the sanitizer. Any of its functions may be NULL. */
struct observer {
    /* Before each launch: it may add flags, listeners and a debugger. */
    bool (*begin)(void *context, const struct launch_map *map, struct launch_request *request,
                  GError **error);
    /* After each launch that it began, however that went. */
    void (*end)(void *context);
    /* With every tensor of the case, once every kernel has run to its end. */
    void (*see_output)(void *context, const struct tensor *tensor, const struct tensor_view *view);
    void *context;
};

/* Launches each program and checks the outputs. What happens goes in the report. */
void run_build(const struct build *build, const cradle_options *options,
               const struct observer *observers, size_t observer_count, cradle_report *report);
