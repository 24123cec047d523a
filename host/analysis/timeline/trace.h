/*
 * --trace: a timeline for Perfetto, written while the run goes on.
 *
 * The firmware runs one RISC at a time, but the trace shows them side by side. Each has a clock of
 * its own, which counts its instructions and jumps forward when it waits: to the time of the push,
 * pop or signal that ended the wait. Transfers take no time. A TRISC's queue has a clock too:
 * see compute_times.h.
 */
#pragma once

#include "host/launch/observer.h"
#include "host/report/report.h"

struct trace *trace_open(const char *path, GError **error);
struct observer trace_observer(struct trace *trace);

/* Marks the report's findings. The file appears now, or not at all. */
bool trace_commit(struct trace *trace, const cradle_report *report, GError **error);
void trace_free(struct trace *trace);

typedef struct trace Trace;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_free)
