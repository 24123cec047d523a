/*
 * Packs ahead of their section's wait, which only a Tensix semaphore orders after the maths thread.
 *
 * Such a pack is sound if its thread has waited for a post that the maths thread made after it last
 * wrote that tile. That shows only as the queues run, and from their steps.
 */
#pragma once

#include "host/tensix/run.h"

/* After each job, with the first of the steps that it made. */
void early_packs_follow(struct run *run, const struct tensix_step *first);
