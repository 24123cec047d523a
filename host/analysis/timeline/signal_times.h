/* When the words of L1 that may be semaphores took their values, on the senders' clocks. */
#pragma once

#include "abi/events.h"
#include "host/base/error.h"

struct signal_times *signal_times_new(void);
void signal_times_free(struct signal_times *times);

/* A transfer counts as arriving when it was sent, but only its landing gives the value. */
void signal_times_send(struct signal_times *times, const struct issue_event *issue, uint64_t now);
void signal_times_land(struct signal_times *times, const struct land_event *land);

/* Notes a call that was made at `now`, and returns the earliest time at which it can be over. */
uint64_t signal_times_note(struct signal_times *times, unsigned core,
                           const struct semaphore_event *call, uint64_t now);
