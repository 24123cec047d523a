/* Counts the instructions that a RISC retires in its own image, exactly. */
#pragma once

#include "firmware/chip.h"

enum entry_path {
    ENTRY_CALL,
    ENTRY_FULL_RING, /* a call that the HAL makes only now and then, and so must not count */
    ENTRY_TRAP,
};

/* The kernel has just entered the engine: adds what it ran since it last left. */
void icount_update(struct thread *thread, enum entry_path path);

/* Just before one hart wakes another, and as soon as that one is awake; with interrupts masked. */
void icount_before_wake(void);
void icount_after_wake(void);
