/* Command buffers: the registers in which stateful calls keep part of a request. */
#pragma once

#include "firmware/chip.h"

enum {
    STATE_FIELDS = CRADLE_STATE_TILE | CRADLE_STATE_SIZE | CRADLE_STATE_ADDRESS | CRADLE_STATE_VALUE
};

/* CRADLE_SET_STATE and CRADLE_SET_TRID. */
void state_set(struct thread *thread, struct command_buffer *buffer,
               const struct cradle_request *request);

/* Whether those fields were set, and no other request has changed them since. */
bool state_is_intact(const struct command_buffer *buffer, uint32_t fields);

/* `op`, with the state's virtual channel if it takes the state's tile. */
static PER_TRANSFER uint32_t state_channel(const struct command_buffer *buffer, uint32_t op) {
    uint32_t own = op & ~(UINT32_MAX << CRADLE_OP_VC_SHIFT);
    return op & CRADLE_STATE_TILE ? own | buffer->vc << CRADLE_OP_VC_SHIFT : op;
}

/* Fills in what the request takes from its buffer. False if that was never set. */
bool state_complete(struct thread *thread, struct command_buffer *buffer,
                    struct cradle_request *request);

/* Leaves a complete request's fields in its buffer. */
static PER_TRANSFER void state_overwrite(struct command_buffer *buffer,
                                         const struct cradle_request *request) {
    buffer->held = (struct command_state){request->remote_high, request->size, request->remote_low,
                                          request->local};
    if (!(request->op & CRADLE_STATE_SIZE))
        buffer->used_at = request->site;
}
