/* The end of a launch: sends each agent's outcome, then the dumps. */
#pragma once

#include "firmware/chip.h"

/* Nobody can go on: all have ended, or the rest are stuck. */
_Noreturn void finish_launch(void);

_Noreturn void finish_out_of_instructions(struct thread *thread);
