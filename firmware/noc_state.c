#include "firmware/noc_state.h"

#include "firmware/fault.h"

/* An address's offset bits and its mark say nothing about its tile. */
static uint32_t tile_bits(uint32_t remote_high) {
    return remote_high & CRADLE_PAST_TENSOR ? remote_high & CRADLE_TILE_MASK << CRADLE_TILE_SHIFT
                                            : remote_high;
}

static void keep_fields(struct command_state *state, uint32_t fields,
                        const struct cradle_request *request) {
    if (fields & CRADLE_STATE_TILE)
        state->tile = tile_bits(request->remote_high);
    if (fields & CRADLE_STATE_SIZE)
        state->size = request->size;
    if (fields & CRADLE_STATE_ADDRESS)
        state->address = request->remote_low;
    if (fields & CRADLE_STATE_VALUE)
        state->value = request->local;
}

_Static_assert(CRADLE_SET_INLINE_STATE - CRADLE_SET_READ_STATE == CRADLE_INLINE_WRITE - CRADLE_READ,
               "the same order");

void state_set(struct thread *thread, struct command_buffer *buffer,
               const struct cradle_request *request) {
    buffer->registers.ready_before = thread->noc.issued; /* upstream's calls wait for that */
    if (op_kind(request->op) == CRADLE_SET_TRID) {
        if (request->local >= CRADLE_TRANSACTION_IDS)
            fault_in(thread, request, FAULT_NO_SUCH_TRID, DETAIL(request->local));
        buffer->trid = request->local % CRADLE_TRANSACTION_IDS;
        buffer->trid_at = request->site;
        return;
    }
    keep_fields(&buffer->held, request->op, request);
    keep_fields(&buffer->meant, request->op, request);
    buffer->meant_fields |= request->op & STATE_FIELDS;
    buffer->held_fields |= request->op & STATE_FIELDS;
    buffer->set_at = request->site;
    buffer->registers.is_current = false;
    if (op_kind(request->op) != CRADLE_SET_STATE) {
        buffer->command = request->op - CRADLE_SET_READ_STATE + CRADLE_READ;
        buffer->command_at = request->site;
    }
}

/* Another request does no harm if it left the same values behind. */
PER_TRANSFER uint32_t state_replaced_fields(const struct command_buffer *buffer) {
    const struct command_state *held = &buffer->held, *meant = &buffer->meant;
    uint32_t changed = (held->tile != meant->tile) * CRADLE_STATE_TILE |
                       (held->size != meant->size) * CRADLE_STATE_SIZE |
                       (held->address != meant->address) * CRADLE_STATE_ADDRESS |
                       (held->value != meant->value) * CRADLE_STATE_VALUE;
    return changed & buffer->meant_fields;
}

PER_TRANSFER bool state_is_intact(const struct command_buffer *buffer, uint32_t op) {
    return ((op & STATE_FIELDS & (state_replaced_fields(buffer) | ~buffer->held_fields)) |
            ((op ^ buffer->command) & COMMAND_BITS)) == 0;
}

uint32_t state_held_size(const struct command_buffer *buffer) {
    uint32_t size = buffer->held.size;
    bool was_split = size > launch->packet_bytes && !(buffer->meant_fields & CRADLE_STATE_SIZE);
    return was_split ? (size - 1) % launch->packet_bytes + 1 : size;
}

bool state_complete(struct thread *thread, struct command_buffer *buffer,
                    struct cradle_request *request) {
    uint32_t fields = request->op & STATE_FIELDS;
    if (fields & ~buffer->held_fields) {
        fault_in(thread, request, FAULT_STATE_NOT_SET, NO_DETAIL);
        return false;
    }
    request->op = state_channel(buffer, request->op);
    if (fields & CRADLE_STATE_TILE)
        request->remote_high = buffer->held.tile;
    if (fields & CRADLE_STATE_SIZE)
        request->size = state_held_size(buffer);
    if (fields & CRADLE_STATE_ADDRESS)
        request->remote_low = buffer->held.address;
    if (fields & CRADLE_STATE_VALUE)
        request->local = buffer->held.value;
    if (fields & state_replaced_fields(buffer))
        fault_in(thread, request, FAULT_STATE_REPLACED, DETAIL(buffer->set_at, buffer->used_at));
    else if ((request->op ^ buffer->command) & COMMAND_BITS)
        fault_in(thread, request, FAULT_STATE_COMMAND, DETAIL(buffer->command, buffer->command_at));
    return true;
}
