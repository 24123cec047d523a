/*
 * Takes a QEMU from the end of one launch to the start of the next, so that no launch can tell how
 * many came before it. The plugin then resets the memory; this resets the harts and the clock.
 */
#pragma once

#include "firmware/chip.h"

/* On hart 0, before anything else of a launch. */
void restart_set_clock(void);

/* On any thread's hart, once the host has been sent all. */
_Noreturn void restart_request(void);

/* On hart 0, when that request has woken it. */
_Noreturn void restart(void);
