/* The ring: where a RISC posts requests, and from where the engine processes them in order. */
#pragma once

#include "firmware/chip.h"

void ring_init(struct thread *thread);

/* Checks and starts what has been posted, and passes on what the plugin has logged meanwhile. */
void ring_process(struct thread *thread);

/* After that. Only for calls: a trap can come while the HAL holds `head` in a register. */
void ring_rewind(struct thread *thread);
