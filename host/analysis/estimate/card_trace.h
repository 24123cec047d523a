/* --trace with --estimate: a timeline for Perfetto, in the card's time. */
#pragma once

#include "host/analysis/estimate/replay.h"
#include "host/launch/launch.h"
#include "host/report/report.h"

/* Under a seed, findings come from another run than the one that is recorded. */
struct card_trace *card_trace_open(const char *path, uint64_t seed, GError **error);

/* Before each launch, after the recorder's own listener: notes how far each event had come. */
void card_trace_listen(struct card_trace *trace, const struct recording *recording,
                       struct launch_request *request);

/* After each launch that has a replay. Launches follow one another. */
void card_trace_add(struct card_trace *trace, const struct replay *replay);

/* Marks the report's findings. The file appears now, or not at all. */
bool card_trace_commit(struct card_trace *trace, const cradle_report *report, GError **error);
void card_trace_free(struct card_trace *trace);
