/*
 * What becomes of a RISC that does not wait in a call: it polls, spins, or runs on and on.
 *
 * A loop that never enters the engine can be proved stuck (loop.h), and is then a wait like any
 * other. For the rest, a RISC that is twice found with the same registers, stack and globals is
 * taken to be spinning: it sleeps until something lands in its core, or nobody else can go on.
 */
#pragma once

#include "firmware/chip.h"

/* The RISC looked for something and did not find it. Lets the others run. */
void preempt_poll(struct hart *hart);

/* The RISC has made many loads and stores with no other call. */
void preempt_if_spinning(struct hart *hart);

/* The watchdog interrupted the RISC. */
void preempt_interrupted(struct hart *hart);

/* The watchdog ticked at some time before this call. */
void preempt_after_tick(struct hart *hart);
