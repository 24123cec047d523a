/* A standstill: RISCs are left, and none can go on. It is one finding, however many wait. */
#pragma once

#include "host/report/finding.h"

struct standstill *standstill_new(const struct launch_map *map);
void standstill_take_waypoint(struct standstill *standstill, unsigned agent, char *waypoint);

/* An EVENT_CB_STATE or an EVENT_SUMMARY. These come ahead of the waiters. */
void standstill_add_state(struct standstill *standstill, const struct event *event);
void standstill_add_waiter(struct standstill *standstill, const struct fault_event *event,
                           enum finding_kind kind, uint64_t index);

/* Frees it, and returns the finding; NULL if nobody waits. */
struct finding *standstill_finish(struct standstill *standstill);
