/*
 * Runs a job for each index in several threads. The threads end with the call, so a fork of this
 * process may call it again; with GLib's pools, a fork would wait for threads that it does not
 * have.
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
