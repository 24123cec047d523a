/*
 * A hang: RISCs are left, and none can go on. It is one finding, however many wait. Add the final
 * state, then the waiters, and then call hang_finish(), which is due after every hang_new().
 */
#pragma once

#include "host/report/finding.h"

struct hang *hang_new(const struct launch_map *map);
void hang_take_waypoint(struct hang *hang, unsigned agent, char *waypoint);

/* An EVENT_CB_STATE or an EVENT_SUMMARY. These come ahead of the waiters. */
void hang_add_state(struct hang *hang, const struct event *event);
void hang_add_waiter(struct hang *hang, const struct fault_event *event, enum finding_kind kind,
                     uint64_t index);

/* Frees it, and returns the finding; NULL if nobody waits. */
struct finding *hang_finish(struct hang *hang);
