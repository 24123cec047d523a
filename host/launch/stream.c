#include "host/launch/stream.h"

#include "host/base/numbers.h"

enum sender { FROM_NOBODY, FROM_RISC, FROM_TRISC, FROM_AGENT };

static const struct {
    size_t bytes;
    enum sender sender;
} FORMS[] = {
    [EVENT_FAULT] = {sizeof(struct fault_event), FROM_AGENT},
    [EVENT_NOTE] = {sizeof(struct note_event), FROM_RISC},
    [EVENT_PROGRESS] = {sizeof(struct progress_event), FROM_NOBODY},
    [EVENT_CB_STATE] = {sizeof(struct cb_state_event), FROM_NOBODY},
    [EVENT_SUMMARY] = {sizeof(struct summary_event), FROM_RISC},
    [EVENT_END] = {sizeof(struct event), FROM_NOBODY},
    [EVENT_ISSUE] = {sizeof(struct issue_event), FROM_RISC},
    [EVENT_LAND] = {sizeof(struct land_event), FROM_RISC},
    [EVENT_NOC_WAIT] = {sizeof(struct noc_wait_event), FROM_RISC},
    [EVENT_CB] = {sizeof(struct cb_event), FROM_AGENT},
    [EVENT_CB_COUNTER] = {sizeof(struct cb_counter_event), FROM_RISC},
    [EVENT_SEMAPHORE] = {sizeof(struct semaphore_event), FROM_RISC},
    [EVENT_ACCESS] = {sizeof(struct access_event), FROM_RISC},
    [EVENT_POLL] = {sizeof(struct poll_event), FROM_RISC},
    [EVENT_COPY] = {sizeof(struct copy_event), FROM_AGENT},
    [EVENT_ENTER] = {sizeof(struct event), FROM_RISC},
    [EVENT_LEAVE] = {sizeof(struct event), FROM_RISC},
    [EVENT_BLOCK] = {sizeof(struct event), FROM_RISC},
    [EVENT_YIELD] = {sizeof(struct event), FROM_RISC},
    [EVENT_EXIT] = {sizeof(struct event), FROM_RISC},
    [EVENT_POST] = {sizeof(struct post_event), FROM_TRISC},
    [EVENT_STEP] = {sizeof(struct step_event), FROM_TRISC},
    [EVENT_SYNC] = {sizeof(struct event), FROM_TRISC},
    [EVENT_MAIL] = {sizeof(struct mail_event), FROM_RISC},
    [EVENT_CLOCK] = {sizeof(struct clock_event), FROM_RISC},
    [EVENT_CYCLES] = {sizeof(struct cycles_event), FROM_RISC},
    [EVENT_WALL_CLOCK] = {sizeof(struct event), FROM_RISC},
};

struct stream *stream_new(const struct launch_map *map, struct listener_list listeners) {
    struct stream *stream = g_new0(struct stream, 1);
    stream->map = map;
    stream->listeners = listeners;
    stream->unread = g_byte_array_new();
    return stream;
}

void stream_free(struct stream *stream) {
    g_byte_array_unref(stream->unread);
    g_free(stream);
}

static bool is_node(const struct launch_map *map, unsigned node) {
    if (node_is_core(node))
        return node < map->chip->core_count;
    return node == NODE_HOST || node - NODE_FIRST_DRAM < map->chip->board->dram_bank_count;
}

static bool is_agent_or_none(const struct launch_map *map, uint32_t agent) {
    return agent == NO_AGENT || agent < map->agent_count;
}

static bool sender_fits(const struct launch_map *map, const struct event *event) {
    switch (FORMS[event->type].sender) {
    case FROM_RISC:
        return event->agent < map->risc_count;
    case FROM_TRISC:
        return event->agent < map->risc_count &&
               risc_is_trisc(map->agents[event->agent].kernel->risc);
    case FROM_AGENT:
        return event->agent < map->agent_count;
    default:
        return event->agent == NO_AGENT;
    }
}

static size_t payload_bytes(const struct launch_map *map, const struct event *event) {
    if (event->type == EVENT_NOTE)
        return round_up(((const struct note_event *)event)->bytes, sizeof(uint32_t));
    if (event->type == EVENT_PROGRESS && ((const struct progress_event *)event)->has_sites)
        return map->risc_count * sizeof(uint32_t);
    if (event->type == EVENT_CYCLES)
        return ((const struct cycles_event *)event)->stamp_count * sizeof(struct cycle_stamp);
    if (event->type == EVENT_FAULT && ((const struct fault_event *)event)->registers[REGISTER_PC])
        return agent_local_ram_bytes(map->chip, &map->agents[event->agent]);
    return 0;
}

static bool step_fits(const struct tensix_step *step, uint32_t l1_bytes) {
    const struct step_memory *memory = &step->memory;
    switch (step->kind) {
    case STEP_UNPACK:
    case STEP_PACK:
        return memory->cb < CRADLE_MAX_CBS && memory->source < CRADLE_SOURCES &&
               memory->dst < DST_TILES && memory->rows > 0 &&
               memory->address + (uint64_t)(memory->rows - 1) * memory->stride + memory->bytes <=
                   l1_bytes;
    case STEP_MATH:
        return step->math.unit < MATH_UNITS;
    case STEP_SIGNAL:
    case STEP_AWAIT:
        return step->channel < TENSIX_CHANNELS;
    case STEP_PUSH:
    case STEP_POP:
        return step->pages.cb < CRADLE_MAX_CBS;
    default:
        return step->kind < STEP_KINDS;
    }
}

/* The fields that listeners use as indices. */
static bool fields_fit(const struct launch_map *map, const struct event *event) {
    const union {
        struct fault_event fault;
        struct cb_state_event state;
        struct issue_event issue;
        struct noc_wait_event wait;
        struct cb_event cb;
        struct cb_counter_event counter;
        struct copy_event copy;
        struct step_event step;
        struct mail_event mail;
    } *as = (const void *)event;
    switch (event->type) {
    case EVENT_FAULT:
        return as->fault.fault < FAULT_COUNT;
    case EVENT_CB_STATE:
        return as->state.core < map->chip->core_count && as->state.index < CRADLE_MAX_CBS &&
               is_agent_or_none(map, as->state.producer) &&
               is_agent_or_none(map, as->state.consumer);
    case EVENT_ISSUE:
        return is_node(map, as->issue.node) && as->issue.trid < CRADLE_TRANSACTION_IDS &&
               op_noc(as->issue.op) < CRADLE_NOCS;
    case EVENT_NOC_WAIT:
        return as->wait.noc < CRADLE_NOCS &&
               (as->wait.trid == CRADLE_ANY_TRID || as->wait.trid < CRADLE_TRANSACTION_IDS);
    case EVENT_CB:
        return as->cb.index < CRADLE_MAX_CBS;
    case EVENT_CB_COUNTER:
        return as->counter.index < CRADLE_MAX_CBS;
    case EVENT_STEP:
        return step_fits(&as->step.step, map->chip->board->l1_bytes);
    case EVENT_MAIL:
        return as->mail.from < CRADLE_MAILBOXES && as->mail.to < CRADLE_MAILBOXES;
    case EVENT_COPY:
        return is_node(map, as->copy.from_node) &&
               (as->copy.to_node == NODE_NONE || is_node(map, as->copy.to_node));
    default:
        return true;
    }
}

static bool run_fits(const struct access_event *run, uint32_t l1_bytes) {
    if (run->form >= FORM_COUNT || run->count == 0 ||
        (run->size != 1 && run->size != 2 && run->size != 4) || (run->count > 1 && !run->stride))
        return false;
    int64_t reach = (int64_t)(run->count - 1) * run->stride, source_end = run->detail + reach;
    bool copies = run->form >= FORM_COPY && run->form <= FORM_BLOCK_OUT;
    return llabs(reach) < l1_bytes && llabs(run->stride) < l1_bytes &&
           (!copies || (source_end >= 0 && MAX(source_end, run->detail) + run->size <= l1_bytes));
}

/* The sanitizer's work grows with these sizes, and the firmware lets none exceed an L1. */
static bool size_fits(const struct launch_map *map, const struct event *event) {
    uint32_t most = map->chip->board->l1_bytes;
    if (event->type == EVENT_ACCESS)
        return run_fits((const struct access_event *)event, most);
    if (event->type == EVENT_COPY)
        return ((const struct copy_event *)event)->size <= most;
    if (event->type != EVENT_ISSUE)
        return true;
    const struct issue_event *issue = (const struct issue_event *)event;
    uint32_t kind = op_kind(issue->op);
    return kind == CRADLE_INLINE_WRITE || kind == CRADLE_INCREMENT || issue->size <= most;
}

static bool is_valid(const struct launch_map *map, const struct event *event) {
    size_t bytes = event->words * sizeof(uint32_t);
    return event->type < G_N_ELEMENTS(FORMS) && bytes >= FORMS[event->type].bytes &&
           sender_fits(map, event) &&
           bytes >= FORMS[event->type].bytes + payload_bytes(map, event) &&
           fields_fit(map, event) && size_fits(map, event);
}

static void deliver(struct stream *stream, const struct event *event) {
    FOR_EACH (listener, stream->listeners) {
        if (listener.types & EVENT_BIT(event->type))
            listener.on_event(listener.context, event, stream->index);
    }
    stream->index++;
    stream->ended = event->type == EVENT_END;
    if (event->type == EVENT_SUMMARY)
        stream->exited += ((const struct summary_event *)event)->outcome == RISC_EXITED;
}

bool stream_feed(struct stream *stream, const uint8_t *bytes, size_t size, GError **error) {
    GByteArray *unread = g_byte_array_append(stream->unread, bytes, (unsigned)size);
    size_t done = 0;
    while (unread->len - done >= sizeof(struct event)) {
        const struct event *event = (const struct event *)(unread->data + done);
        size_t event_bytes = event->words * sizeof(uint32_t);
        if (event_bytes > unread->len - done)
            break;
        if (stream->ended || !is_valid(stream->map, event))
            return fail_broken(error, "event %" G_GUINT64_FORMAT " from the firmware is garbled",
                               stream->index);
        deliver(stream, event);
        done += event_bytes;
    }
    g_byte_array_remove_range(unread, 0, (unsigned)done);
    return true;
}

bool stream_finish(const struct stream *stream, GError **error) {
    return stream->ended || fail_broken(error, "QEMU ended before the firmware had finished");
}
