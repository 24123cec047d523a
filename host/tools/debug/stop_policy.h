/* Whether a fault, a landing or a pack stops gdb, on which RISC, and what to tell the user of it.
 */
#pragma once

#include "host/tools/debug/control.h"

/* Both return the RISC to show, or NO_RISC to resume. `named` is the firmware's choice. */
unsigned stop_policy_on_fault(struct control *control, unsigned named);
unsigned stop_policy_on_landing(struct control *control);

/* Likewise for the latest unpacks and packs. If one hits a watchpoint of gdb's, `hit` is set. */
unsigned stop_policy_on_steps(struct control *control, struct watch_hit *hit);

/* Another RISC of the watcher's core made the access, at `pc`. */
void stop_policy_on_neighbour(struct control *control, unsigned risc, uint32_t pc);
