#include "host/tools/debug/chip_state.h"

#include "host/analysis/faults/faults.h"
#include "host/image/code/code.h"
#include "host/launch/stream.h"

/* The rest may be sent for a RISC while it waits. */
#define RUNNING_EVENTS                                                                             \
    ~(EVENT_BIT(EVENT_LAND) | EVENT_BIT(EVENT_FAULT) | EVENT_BIT(EVENT_SUMMARY) |                  \
      EVENT_BIT(EVENT_STEP))

bool chip_state_is_riscs_own(const struct event *event) {
    if (event->type == EVENT_NOTE)
        return ((const struct note_event *)event)->note != CRADLE_NOTE_BODY;
    return EVENT_BIT(event->type) & RUNNING_EVENTS;
}

static void start_faults(struct chip_state *state) {
    state->faults = report_new("");
    state->fault_reader = fault_reader_new(state->map, state->faults);
}

struct chip_state *chip_state_new(const struct launch_map *map) {
    struct chip_state *state = g_new0(struct chip_state, 1);
    state->map = map;
    state->activities = g_new0(enum risc_activity, map->agent_count);
    state->in_flight = g_new0(GQueue, map->agent_count);
    start_faults(state);
    return state;
}

void chip_state_free(struct chip_state *state) {
    fault_reader_finish(state->fault_reader);
    cradle_report_free(state->faults);
    for (unsigned agent = 0; agent < state->map->agent_count; agent++)
        g_queue_clear_full(&state->in_flight[agent], g_free);
    list_clear(&state->landed);
    list_clear(&state->memory_steps);
    list_clear(&state->polls);
    g_free(state->in_flight);
    g_free(state->activities);
    g_free(state);
}

static void apply_landing(struct chip_state *state, const struct land_event *event) {
    GQueue *in_flight = &state->in_flight[event->event.agent];
    for (GList *link = in_flight->head, *next; link; link = next) {
        next = link->next;
        struct issue_event *transfer = link->data;
        if (transfer->serial != event->serial)
            continue;
        list_add(&state->landed, *transfer);
        next = transfer->siblings > 0 ? next : NULL;
        g_free(transfer);
        g_queue_delete_link(in_flight, link);
    }
}

static void apply_cb(struct chip_state *state, const struct cb_event *event) {
    unsigned core = state->map->agents[event->event.agent].core;
    const struct cb *cb = program_cb(state->map->program, core, event->index);
    if (!cb)
        return;
    struct cb_state *buffer = &state->cbs[core][cb->index];
    uint32_t next =
        (event->pointer - cb->address + event->pages * cb->page_bytes) % cb->total_bytes;
    const struct kernel *kernel = state->map->agents[event->event.agent].kernel;
    bool is_queued = kernel && risc_is_trisc(kernel->risc);
    if (event->call == CRADLE_CALL_CB_PUSH) {
        *(is_queued ? &buffer->queued_pushes : &buffer->pushed) += event->pages;
        buffer->back = next;
    } else if (event->call == CRADLE_CALL_CB_POP) {
        *(is_queued ? &buffer->queued_pops : &buffer->popped) += event->pages;
        buffer->front = next;
    }
}

static void apply_step(struct chip_state *state, const struct step_event *event) {
    const struct tensix_step *step = &event->step;
    unsigned core = state->map->agents[event->event.agent].core;
    struct cb_state *buffer = &state->cbs[core][step->pages.cb % CRADLE_MAX_CBS];
    if (step->kind == STEP_UNPACK || step->kind == STEP_PACK) {
        list_add(&state->memory_steps, *event);
    } else if (step->kind == STEP_PUSH) {
        buffer->queued_pushes -= step->pages.count;
        buffer->pushed += step->pages.count;
    } else if (step->kind == STEP_POP) {
        buffer->queued_pops -= step->pages.count;
        buffer->popped += step->pages.count;
    }
}

static void apply_mail(struct chip_state *state, const struct mail_event *event) {
    unsigned core = state->map->agents[event->event.agent].core;
    state->mail[core][event->from % CRADLE_MAILBOXES][event->to % CRADLE_MAILBOXES] +=
        event->call == CRADLE_CALL_MAILBOX_WRITE ? 1 : -1;
}

/* Whether the latest poll found what it had found before, so that its loop goes on. */
static bool is_spinning(struct poll_list polls) {
    for (unsigned i = 0; i + 1 < polls.count; i++) {
        const struct poll_event *earlier = &polls.items[i], *latest = &polls.items[polls.count - 1];
        if (earlier->event.site == latest->event.site && earlier->address == latest->address &&
            earlier->word == latest->word)
            return true;
    }
    return false;
}

static void apply_poll(struct chip_state *state, const struct poll_event *poll) {
    const struct agent *agent = &state->map->agents[poll->event.agent];
    state->polled = (struct node_range){
        agent->core, poll->address, rv32_access_bytes(code_word(agent->image, poll->event.site))};
    list_add(&state->polls, *poll);
}

static void apply_agent_event(struct chip_state *state, const struct event *event) {
    enum risc_activity *activity = &state->activities[event->agent];
    if (*activity == ACTIVITY_WAITING && chip_state_is_riscs_own(event))
        *activity = ACTIVITY_READY;
    switch (event->type) {
    case EVENT_ISSUE:
        g_queue_push_tail(&state->in_flight[event->agent],
                          g_memdup2(event, sizeof(struct issue_event)));
        break;
    case EVENT_LAND:
        apply_landing(state, (const struct land_event *)event);
        break;
    case EVENT_CB:
        apply_cb(state, (const struct cb_event *)event);
        break;
    case EVENT_STEP:
        apply_step(state, (const struct step_event *)event);
        break;
    case EVENT_MAIL:
        apply_mail(state, (const struct mail_event *)event);
        break;
    case EVENT_BLOCK:
        *activity = ACTIVITY_WAITING;
        break;
    case EVENT_POLL:
        apply_poll(state, (const struct poll_event *)event);
        break;
    case EVENT_YIELD:
        *activity = is_spinning(state->polls) ? ACTIVITY_WAITING : *activity;
        break;
    case EVENT_EXIT:
        *activity = ACTIVITY_EXITED;
        break;
    default:
        break;
    }
    if (EVENT_BIT(event->type) & RUNNING_EVENTS & ~(PLUGIN_EVENTS | EVENT_BIT(EVENT_POLL)))
        state->polls.count = 0;
}

static void apply_event(void *context, const struct event *event, uint64_t index) {
    struct chip_state *state = context;
    if (index < state->applied)
        return;
    state->applied = index + 1;
    state->landed.count = 0;
    state->polled.bytes = 0;
    if (event->type != EVENT_STEP)
        state->memory_steps.count = 0;
    struct listener faults = fault_reader_listener(state->fault_reader);
    if (faults.types & EVENT_BIT(event->type))
        faults.on_event(faults.context, event, index);
    if (event->agent < state->map->agent_count)
        apply_agent_event(state, event);
}

static void hear(void *context, const struct event *event, uint64_t index) {
    ((struct chip_state *)context)->sent = index + 1;
    apply_event(context, event, index);
}

struct listener chip_state_listener(struct chip_state *state) {
    return (struct listener){EVERY_EVENT, hear, state};
}

/* Whatever is wrong with these events, the launch's own stream will say. */
void chip_state_catch_up(struct chip_state *state, GBytes *unsent) {
    struct listener listener = {EVERY_EVENT, apply_event, state};
    g_autoptr(Stream) stream = stream_new(state->map, (struct listener_list){&listener, 1, 1});
    stream->index = state->sent;
    stream_feed(stream, g_bytes_get_data(unsent, NULL), g_bytes_get_size(unsent), NULL);
}

cradle_report *chip_state_take_faults(struct chip_state *state) {
    cradle_report *faults = state->faults;
    fault_reader_finish(state->fault_reader);
    start_faults(state);
    return faults;
}

struct node_range chip_state_destination(const struct launch_map *map,
                                         const struct issue_event *transfer) {
    if (op_kind(transfer->op) == CRADLE_READ)
        return (struct node_range){map->agents[transfer->event.agent].core, transfer->local,
                                   transfer->size};
    bool is_word = op_kind(transfer->op) != CRADLE_WRITE;
    return (struct node_range){transfer->node, transfer->remote,
                               is_word ? sizeof(uint32_t) : transfer->size};
}
