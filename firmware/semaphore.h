/* A core's own semaphores: any word of its L1 can be one. Updates from afar are transfers. */
#pragma once

#include "firmware/chip.h"

void semaphore_call(struct thread *thread, struct sync_call call);
