/* Takes a run's figures from its images and events. */
#pragma once

#include "host/analysis/stats/stats.h"
#include "host/case/run.h"

/* Fills `stats`, which must outlive it. */
struct stats_collector *stats_collector_new(struct stats *stats, const cradle_options *options);
void stats_collector_free(struct stats_collector *collector);

typedef struct stats_collector StatsCollector;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StatsCollector, stats_collector_free)

struct observer stats_collector_observer(struct stats_collector *collector);

enum flow_kind transfer_kind(const struct issue_event *issue);
uint32_t transfer_bytes(const struct issue_event *issue);
