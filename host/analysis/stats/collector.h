/* Takes a run's figures from its images and events. One collector observes all its launches. */
#pragma once

#include "host/analysis/stats/stats.h"
#include "host/launch/observer.h"

/* Adds its section to the report, which must outlive it. */
struct stats_collector *stats_collector_new(cradle_report *report);
void stats_collector_free(struct stats_collector *collector);

typedef struct stats_collector StatsCollector;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StatsCollector, stats_collector_free)

struct observer stats_collector_observer(struct stats_collector *collector);

/* Whether it unpacks or packs a tile that no step before it did. */
static inline bool step_moves_tile(const struct tensix_step *step) {
    return (step->kind == STEP_UNPACK || step->kind == STEP_PACK) && !step->memory.continues;
}

enum flow_kind flow_kind_of(const struct issue_event *issue);
uint32_t flow_bytes_of(const struct issue_event *issue);
