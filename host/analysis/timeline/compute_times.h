/*
 * The queues of one core's compute kernel, and the core's mailboxes, on the timeline.
 *
 * A queue has a clock and a track of its own. A step starts no sooner than its command was posted,
 * and a tile's work takes one unit of time.
 */
#pragma once

#include "host/analysis/timeline/lane.h"

struct compute_times *compute_times_new(void);

/* `thread` is a TRISC's lane, which gives half of its records to the queue. */
void compute_times_open_queue(struct compute_times *times, struct lane *thread);

/* The lane of that thread's queue. */
struct lane *compute_times_queue(struct compute_times *times, const struct lane *thread);

/* Closes the queues' lanes. `end` is when the whole launch was over. */
void compute_times_free(struct compute_times *times, uint64_t end);

void compute_times_post(struct compute_times *times, const struct lane *thread,
                        const struct post_event *post);

/* Of a push or a pop it only moves the queue's clock: the buffer is the caller's. */
void compute_times_step(struct compute_times *times, const struct lane *thread,
                        const struct tensix_step *step);

void compute_times_mail(struct compute_times *times, struct lane *lane,
                        const struct mail_event *mail);
