/* A TRISC's pushes and pops, which take effect when its queue reaches them. */
#pragma once

#include "firmware/chip.h"

void cb_queue_post(struct thread *thread, struct sync_call move);

/* The queue of `owner` has reached the move that was posted at `site`. */
void cb_queue_take_step(struct thread *owner, uint32_t site, struct sync_call move);

/* At the end: moves past the other end of a buffer that had no user there at the time. */
void cb_queue_report_overruns(const struct core *core);
