/* --estimate: records each launch, replays it, and adds the result to the report. */
#pragma once

#include "host/analysis/estimate/card_trace.h"
#include "host/launch/observer.h"
#include "host/report/report.h"

/* `trace` gets each launch's times, or is NULL. It and the report must outlive the estimator. */
struct estimator *estimator_new(cradle_report *report, struct card_trace *trace);

/* It must see each launch under the plain schedule, or polls would make it depend on the seed. */
struct observer estimator_observer(struct estimator *estimator);
void estimator_free(struct estimator *estimator);
