/*
 * Records in Chrome's trace format. A core is a process there, and each of its tracks a thread.
 * Write them between records_begin() and records_end().
 */
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "host/base/files.h"

/* About 150 bytes each. Every agent gets an equal share, so that each appears. */
enum { TRACE_RECORDS = 500000 };
#define TRACE_CUT_SHORT "later details are left out, to keep the trace small"

struct trace_track {
    unsigned core;
    unsigned number;
};

/* `time_is` says what a microsecond stands for. */
void records_begin(FILE *stream, const char *time_is);
void records_end(FILE *stream);

/* An instant of the whole trace, beside what its time stands for. */
void record_remark(FILE *stream, double time, const char *text);

void record_core_name(FILE *stream, unsigned core, const char *name);
void record_track_name(FILE *stream, struct trace_track track, const char *name);

/* Times are microseconds, in whole nanoseconds. These two take `details`, which may be NULL. */
void record_slice(FILE *stream, struct trace_track track, double start, double end,
                  const char *name, json_t *details);
void record_instant(FILE *stream, struct trace_track track, double time, const char *name,
                    json_t *details);

void record_occupancy(FILE *stream, unsigned core, unsigned index, double time, int64_t pages);
