/* The fields of a request's `op` (abi/port.h), for the firmware and the host, which read them. */
#pragma once

#include <stdbool.h>

#include "abi/port.h"

static inline enum cradle_request_kind op_kind(uint32_t op) {
    return (enum cradle_request_kind)(op & CRADLE_OP_KIND_MASK);
}

static inline uint32_t op_command_buffer(uint32_t op) {
    return (op >> CRADLE_OP_BUFFER_SHIFT) % CRADLE_COMMAND_BUFFERS;
}

static inline uint8_t op_noc(uint32_t op) {
    return (uint8_t)(op >> CRADLE_OP_NOC_SHIFT);
}

static inline uint8_t op_vc(uint32_t op) {
    return (uint8_t)((op & ~CRADLE_UNCOUNTED) >> CRADLE_OP_VC_SHIFT);
}

/* Of a transfer: inline writes and increments carry a value instead of naming local memory. */
static inline bool op_carries_value(uint32_t op) {
    return op_kind(op) >= CRADLE_INLINE_WRITE;
}
