/* Takes a run's figures from its images and events. */
#pragma once

#include "host/analysis/stats/stats.h"
#include "host/case/run.h"

/* Fills `stats`, which must outlive it. */
struct census *census_new(struct stats *stats, const cradle_options *options);
void census_free(struct census *census);

typedef struct census Census;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Census, census_free)

struct observer census_observer(struct census *census);

enum flow_kind transfer_kind(const struct issue_event *issue);
uint32_t transfer_bytes(const struct issue_event *issue);
