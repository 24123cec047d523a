/*
 * Puts threads on QEMU's harts. The launch table says which hart runs which thread.
 *
 * Threads of one hart are coroutines: each has its own engine stack, and they switch
 * only inside the engine. A hart sleeps unless the running thread is one of its own.
 */
#pragma once

#include "firmware/chip.h"

/* On hart 0: gives the first turn to that thread. */
void hart_run_first(struct thread *first);

/* Makes `next` the running thread. Returns when `thread` is the running one again. */
void hart_switch(struct thread *thread, struct thread *next);
