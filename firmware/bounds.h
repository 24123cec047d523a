/* Which bytes of a node a transfer may touch: the spans that the host worked out. */
#pragma once

#include "firmware/chip.h"

/* A span in which nothing fits, to start a cache with. */
extern const struct span NO_SPAN;

/* The span in which the address lies, or NULL. */
const struct span *bounds_find(uint32_t node, uint32_t address);

/* The slow way. Reports what is wrong; false if the memory is not there at all. */
bool bounds_look_up(struct hart *hart, const struct cradle_request *request, uint32_t node,
                    uint32_t address, uint32_t size, const struct span **recent);

static PER_TRANSFER bool span_admits(const struct span *span, uint32_t address, uint32_t size) {
    return address - span->start < span->length && size <= span->limit - address;
}
