/* A TRISC's pushes and pops, which take effect when its queue reaches them. */
#pragma once

#include "firmware/chip.h"

void cb_queue_post(struct thread *thread, struct sync_call move);

/* On a core with TRISCs, before anyone's push changes the counter. */
void cb_queue_note_push(struct core *core, struct sync_call push);

/* After a wait: tells the model if the push that ended it brought more pages. */
void cb_queue_grant(struct thread *thread, struct sync_call wait);

/* The queue of `owner` has reached the move that was posted at `site`. */
void cb_queue_take_step(struct thread *owner, uint32_t site, struct sync_call move);

/* At the end: moves past the other end of a buffer that had no user there at the time. */
void cb_queue_report_overruns(const struct core *core);

/* At a TRISC's call: tells the coprocessor if the kernel has moved or resized the buffer. */
void cb_queue_follow_view(struct thread *thread, uint32_t index, enum cb_end end);
