/* The ring: where a RISC posts requests, and from where the engine processes them in order. */
#pragma once

#include "firmware/chip.h"

void ring_init(struct thread *thread);

/*
 * Checks and starts what has been posted. `hold_back_access` leaves the last request for
 * ring_rewind(), if it announces an access: that has yet to happen, and must be logged after
 * whatever other agents do meanwhile.
 */
void ring_process(struct thread *thread, bool hold_back_access);

/* Empties the ring. Only for calls: a trap can come while the HAL holds `head` in a register. */
void ring_rewind(struct thread *thread);

/* Under --sanitize: whether all that the RISC has lately done is to load one word. */
bool ring_shows_polling(const struct thread *thread);
