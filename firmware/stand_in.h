/* The built-in stand-ins for a compute kernel. They have no hart: the engine moves their pages. */
#pragma once

#include "firmware/chip.h"

/* Sets up launch->stand_ins[index]. Those of one core must be added one after another. */
void stand_in_add(struct core *core, uint32_t index);

/* Lets the core's stand-ins move all that their buffers allow. */
void stand_ins_advance(struct core *core);

void stand_ins_report_leftovers(void);
