/*
 * The watchdog: hart 0, which wakes once every quantum of instructions. It interrupts a RISC that
 * has not entered the engine for a whole quantum. All others notice the tick at their next call.
 *
 * A timer on each hart would have to be set at every switch, which is slow in QEMU.
 * The watchdog can run between any two instructions of the engine, so each variable that they
 * share has a single writer.
 */
#pragma once

#include "firmware/chip.h"

/* On hart 0. */
void watchdog_start(void);

/* The running RISC has entered the engine of its own accord. */
void watchdog_note_call(void);

/* Whether there has been a tick since the last time that this said so. */
bool watchdog_ticked(void);

/* Whether a tick is due, but QEMU has yet to give the watchdog its turn. */
bool watchdog_is_late(void);

/* Ticks are slow, so they are far apart unless a RISC seems to spin. */
void watchdog_shorten_quantum(void);
void watchdog_lengthen_quantum(void);

/* Instructions since the launch began, on all harts, to the nearest hundred. */
uint64_t watchdog_time(void);

/* How many instructions the watchdog ran between two recent readings of instret. */
uint32_t watchdog_share(uint32_t from, uint32_t to);
