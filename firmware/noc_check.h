/*
 * The checks on a complete request. Each reports what it finds; a false result means that the
 * request cannot be carried out even if the fault is waived.
 */
#pragma once

#include "firmware/chip.h"

bool check_size(struct thread *thread, const struct cradle_request *request);
void check_chain(struct thread *thread, const struct cradle_request *request);

/* The node at the far end of a unicast, or NODE_NONE. */
uint32_t check_route(struct thread *thread, const struct cradle_request *request);

bool check_near_end(struct thread *thread, const struct cradle_request *request);
bool check_far_end(struct thread *thread, const struct cradle_request *request, uint32_t node);

static PER_TRANSFER uint32_t route(uint32_t noc, uint32_t remote_high) {
    return launch->routes[noc][(remote_high & TILE_BITS) >> CRADLE_TILE_SHIFT];
}
