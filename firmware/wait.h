/* Waits: for a circular buffer, a semaphore, a mailbox, a queue, or a write that ends a loop. */
#pragma once

#include "firmware/chip.h"

/* Of thread->wait. */
bool wait_is_over(const struct thread *thread);

/* Returns once the wait is over. */
void wait_until_over(struct thread *thread, struct sync_call wait);

/* Tells the host what the RISC is stuck on. */
void wait_report(const struct thread *thread);
