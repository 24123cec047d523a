/* The end of a launch: says how each agent fared, then hands over the dumps. */
#pragma once

#include "firmware/chip.h"

/* Nobody can go on: all have ended, or the rest are stuck. */
_Noreturn void finish_launch(void);

_Noreturn void finish_out_of_instructions(struct hart *hart);
