/*
 * Works through a list in several threads. They end with the call, so a fork of this process may
 * call it again; GLib's pools keep threads that a fork would wait for in vain.
 */
#pragma once

#include <stddef.h>

struct parallel_job {
    size_t count;
    size_t threads; /* at most; where none can be started, the caller's does the work */
    void (*work)(size_t index, void *context);
    /* Optional. Called after `work`, in the order of the indices and in the caller's thread. */
    void (*done)(size_t index, void *context);
    void *context;
};

void parallel_run(const struct parallel_job *job);
