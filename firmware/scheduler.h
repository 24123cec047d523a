/*
 * The scheduler: which RISC runs.
 *
 * A RISC keeps its turn until it has to wait, polls, is preempted or ends. The turn then goes to
 * the next ready one in ascending order; after a wait, first to one on the same hart. When none is
 * ready, what is still in flight lands; when that helps nobody, the launch is over. A core that
 * runs ahead (run_ahead.h) keeps the turn among its own RISCs.
 */
#pragma once

#include "firmware/chip.h"

/* On hart 0: gives out the first turn. */
void scheduler_start(void);

/* Gives up the turn, in any state but the two final ones. Returns with the next. */
void scheduler_suspend(struct thread *thread, enum thread_state state);

_Noreturn void scheduler_retire(struct thread *thread, enum thread_state state);

/* Something changed in that core: its RISCs may be able to go on. */
void scheduler_recheck(struct core *core);

/* Time passes: all that is in flight arrives, from the running RISC and from the others. */
void scheduler_land_everything(struct thread *thread);

/* Something happened that a spinning RISC might yet notice. */
void scheduler_note_progress(void);

uint32_t scheduler_retired_count(void);
