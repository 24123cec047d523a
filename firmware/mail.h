/* The mailboxes between BRISC and the three TRISCs: a queue of words from each to each. */
#pragma once

#include "firmware/chip.h"

void mail_write(struct thread *thread, uint32_t receiver, uint32_t value);
uint32_t mail_read(struct thread *thread, uint32_t sender);

bool mail_has_room(const struct thread *thread);
bool mail_has_come(const struct thread *thread, uint32_t sender);
