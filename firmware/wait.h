/* Waits: for a circular buffer, for a semaphore, or for a write that ends a loop. */
#pragma once

#include "firmware/chip.h"

/* Of hart->wait. */
bool wait_is_over(const struct hart *hart);

/* Returns once the wait is over. */
void wait_until_over(struct hart *hart, struct wait wait);

/* Tells the host what the RISC is stuck on. */
void wait_report(const struct hart *hart);
