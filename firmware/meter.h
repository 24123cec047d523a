/* Counts the instructions that a RISC retires in its own image, exactly. */
#pragma once

#include "firmware/chip.h"

enum way_in {
    BY_CALL,
    BY_FULL_RING, /* a call that the HAL makes only now and then, and so must not count */
    BY_TRAP,
};

/* The kernel has just entered the engine: adds what it ran since it last left. */
void meter_read(struct hart *hart, enum way_in way);

/* Just before one hart wakes another, and as soon as that one is awake; with interrupts masked. */
void meter_give_turn(void);
void meter_take_turn(void);
