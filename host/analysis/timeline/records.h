/*
 * Records in Chrome's trace format. A core is a process there, and each of its tracks a thread.
 * Write them between records_begin() and records_end().
 */
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "host/base/files.h"

struct trace_track {
    unsigned core;
    unsigned number;
};

void records_begin(FILE *stream);
void records_end(FILE *stream);

void record_core_name(FILE *stream, unsigned core, const char *name);
void record_track_name(FILE *stream, struct trace_track track, const char *name);

/* These two take `details`, which may be NULL. */
void record_slice(FILE *stream, struct trace_track track, uint64_t start, uint64_t end,
                  const char *name, json_t *details);
void record_instant(FILE *stream, struct trace_track track, uint64_t time, const char *name,
                    json_t *details);

void record_occupancy(FILE *stream, unsigned core, unsigned index, uint64_t time, int64_t pages);
