/* A multicast's rectangle: the cores that it reaches, and whether the kernel has it right. */
#pragma once

#include "firmware/chip.h"

struct receivers {
    uint32_t count;
    uint8_t nodes[CRADLE_MAX_CORES];
};

void multicast_receivers(const struct thread *sender, uint32_t op, uint32_t remote_high,
                         struct receivers *receivers);

/* Finds the receivers, too. False if the request cannot be sent at all. */
bool multicast_check(struct thread *thread, const struct cradle_request *request,
                     struct receivers *receivers);
