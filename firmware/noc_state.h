/* Command buffers: the registers in which stateful calls keep part of a request. */
#pragma once

#include "firmware/chip.h"

enum {
    STATE_FIELDS =
        CRADLE_STATE_TILE | CRADLE_STATE_SIZE | CRADLE_STATE_ADDRESS | CRADLE_STATE_VALUE,
    /* The parts of an op that a stateful call counts on, but does not set. */
    COMMAND_BITS = CRADLE_OP_KIND_MASK | CRADLE_POSTED | CRADLE_MULTICAST | CRADLE_LINKED,
};

/* The kinds from CRADLE_SET_STATE to CRADLE_SET_TRID. */
void state_set(struct thread *thread, struct command_buffer *buffer,
               const struct cradle_request *request);

/* Whether the buffer holds the op's command and fields, and no request has replaced those set. */
bool state_is_intact(const struct command_buffer *buffer, uint32_t op);

/* The fields that were set, and that a request has since changed. */
uint32_t state_replaced_fields(const struct command_buffer *buffer);

/* What the length register holds: of a request that was split, the size of its last packet. */
uint32_t state_held_size(const struct command_buffer *buffer);

/* `op`, with the state's virtual channel if it takes the state's tile. */
static PER_TRANSFER uint32_t state_channel(const struct command_buffer *buffer, uint32_t op) {
    uint32_t own = op & (~(UINT32_MAX << CRADLE_OP_VC_SHIFT) | CRADLE_UNCOUNTED);
    return op & CRADLE_STATE_TILE ? own | (uint32_t)op_vc(buffer->command) << CRADLE_OP_VC_SHIFT
                                  : op;
}

/* Fills in what the request takes from its buffer. False if nothing has put that there. */
bool state_complete(struct thread *thread, struct command_buffer *buffer,
                    struct cradle_request *request);

/* Leaves a complete request's fields in its buffer. */
static PER_TRANSFER void state_overwrite(struct command_buffer *buffer,
                                         const struct cradle_request *request) {
    buffer->held = (struct command_state){request->remote_high, request->size, request->remote_low,
                                          request->local};
    buffer->held_fields = STATE_FIELDS;
    buffer->registers.is_current = false;
    if (!(request->op & CRADLE_STATE_SIZE))
        buffer->used_at = request->site;
    if (!(request->op & CRADLE_STATE_TILE)) {
        buffer->command = request->op;
        buffer->command_at = request->site;
    }
}
