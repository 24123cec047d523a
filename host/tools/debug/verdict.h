/* Whether a fault or a landing deserves a stop, on which RISC, and what to tell the user of it. */
#pragma once

#include "host/tools/debug/control.h"

/* These two return the RISC to show, or NO_RISC to run on. The firmware `named` one as it stopped.
 */
unsigned verdict_on_fault(struct control *control, unsigned named);
unsigned verdict_on_landing(struct control *control);

/* Another RISC of the watcher's core made the access, at `pc`. */
void verdict_on_neighbour(struct control *control, unsigned risc, uint32_t pc);
