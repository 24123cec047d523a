/* --trace with --estimate: a timeline for Perfetto, in the card's time. */
#pragma once

#include "host/analysis/estimate/replay.h"

struct card_trace *card_trace_open(const char *path, GError **error);

/* Launches follow one another. */
void card_trace_add(struct card_trace *trace, const struct replay *replay);

/* The file appears now, or not at all. */
bool card_trace_commit(struct card_trace *trace, GError **error);
void card_trace_free(struct card_trace *trace);
