/* Command buffers: the registers in which stateful calls keep part of a request. */
#pragma once

#include "firmware/chip.h"

enum {
    STATE_FIELDS = CRADLE_STATE_TILE | CRADLE_STATE_SIZE | CRADLE_STATE_ADDRESS | CRADLE_STATE_VALUE
};

/* CRADLE_SET_STATE and CRADLE_SET_TRID. */
void state_set(struct hart *hart, struct command_buffer *buffer,
               const struct cradle_request *request);

/* Fills in what the request takes from its buffer. False if that was never set. */
bool state_complete(struct hart *hart, struct command_buffer *buffer,
                    struct cradle_request *request);

/* Leaves a complete request's fields in its buffer. */
static PER_TRANSFER void state_overwrite(struct command_buffer *buffer,
                                         const struct cradle_request *request) {
    buffer->held = (struct command_state){request->remote_high, request->size, request->remote_low,
                                          request->local};
    if (!(request->op & CRADLE_STATE_SIZE))
        buffer->used_at = request->site;
}
