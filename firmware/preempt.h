/*
 * What becomes of a RISC that does not wait in a call: it polls, spins, or runs on and on.
 *
 * A loop that never enters the engine can be proved stuck (loop.h), and is then a wait like any
 * other. A RISC that only seems to spin sleeps until something lands in its core, or nobody else
 * can go on. It is given up when its registers, stack and globals are the same turn after turn.
 */
#pragma once

#include "firmware/chip.h"

/* The RISC looked for something and did not find it. Lets the others run. */
void preempt_poll(struct thread *thread);

/* Now and then: the RISC may be spinning in a loop that keeps the engine busy. */
void preempt_if_spinning(struct thread *thread);

/* The engine has carried out a load of a spin loop. Many in a row give up the turn. */
void preempt_after_polled_load(struct thread *thread);

/* The watchdog interrupted the RISC. */
void preempt_interrupted(struct thread *thread);

/* The watchdog ticked at some time before this call. */
void preempt_after_tick(struct thread *thread);

/* The engine has just spent so many instructions on work that no RISC's budget is to pay for. */
void preempt_discount(uint64_t instructions);

/* Charges the budget for work that the plugin has done, in instructions that would take as long. */
void preempt_charge_native(struct thread *thread, uint64_t cost);
