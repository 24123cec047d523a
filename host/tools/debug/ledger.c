#include "host/tools/debug/ledger.h"

#include "host/analysis/faults/faults.h"
#include "host/launch/stream.h"

#define EVERY_EVENT UINT32_MAX
/* The rest may be sent for a RISC while it waits. */
#define SIGNS_OF_LIFE ~(EVENT_BIT(EVENT_LAND) | EVENT_BIT(EVENT_FAULT) | EVENT_BIT(EVENT_SUMMARY))

static void start_faults(struct ledger *ledger) {
    ledger->faults = report_new(ledger->map->test_case->path);
    ledger->fault_reader = fault_reader_new(ledger->map, ledger->faults);
}

struct ledger *ledger_new(const struct launch_map *map) {
    struct ledger *ledger = g_new0(struct ledger, 1);
    ledger->map = map;
    ledger->activities = g_new0(enum activity, map->agent_count);
    ledger->flights = g_new0(GQueue, map->agent_count);
    ledger->landed = g_array_new(false, false, sizeof(struct issue_event));
    start_faults(ledger);
    return ledger;
}

void ledger_free(struct ledger *ledger) {
    fault_reader_finish(ledger->fault_reader);
    cradle_report_free(ledger->faults);
    for (unsigned agent = 0; agent < ledger->map->agent_count; agent++)
        g_queue_clear_full(&ledger->flights[agent], g_free);
    g_array_unref(ledger->landed);
    g_free(ledger->flights);
    g_free(ledger->activities);
    g_free(ledger);
}

static void enter_landing(struct ledger *ledger, const struct land_event *event) {
    GQueue *flights = &ledger->flights[event->event.agent];
    for (GList *link = flights->head, *next; link; link = next) {
        next = link->next;
        struct issue_event *transfer = link->data;
        if (transfer->serial != event->serial)
            continue;
        g_array_append_val(ledger->landed, *transfer);
        next = transfer->siblings > 0 ? next : NULL;
        g_free(transfer);
        g_queue_delete_link(flights, link);
    }
}

static void enter_cb(struct ledger *ledger, const struct cb_event *event) {
    unsigned core = ledger->map->agents[event->event.agent].core;
    const struct cb *cb = program_cb(ledger->map->program, core, event->index);
    if (!cb)
        return;
    struct cb_account *account = &ledger->cbs[core][cb->index];
    uint32_t next =
        (event->pointer - cb->address + event->pages * cb->page_bytes) % cb->total_bytes;
    if (event->call == CRADLE_CALL_CB_PUSH) {
        account->pushed += event->pages;
        account->back = next;
    } else if (event->call == CRADLE_CALL_CB_POP) {
        account->popped += event->pages;
        account->front = next;
    }
}

static void enter_act(struct ledger *ledger, const struct event *event) {
    enum activity *activity = &ledger->activities[event->agent];
    if (*activity == ACTIVITY_WAITING && EVENT_BIT(event->type) & SIGNS_OF_LIFE)
        *activity = ACTIVITY_READY;
    switch (event->type) {
    case EVENT_ISSUE:
        g_queue_push_tail(&ledger->flights[event->agent],
                          g_memdup2(event, sizeof(struct issue_event)));
        break;
    case EVENT_LAND:
        enter_landing(ledger, (const struct land_event *)event);
        break;
    case EVENT_CB:
        enter_cb(ledger, (const struct cb_event *)event);
        break;
    case EVENT_BLOCK:
        *activity = ACTIVITY_WAITING;
        break;
    case EVENT_EXIT:
        *activity = ACTIVITY_EXITED;
        break;
    default:
        break;
    }
}

static void enter(void *context, const struct event *event, uint64_t index) {
    struct ledger *ledger = context;
    if (index < ledger->entered)
        return;
    ledger->entered = index + 1;
    g_array_set_size(ledger->landed, 0);
    struct listener faults = fault_reader_listener(ledger->fault_reader);
    if (faults.types & EVENT_BIT(event->type))
        faults.hear(faults.context, event, index);
    if (event->agent < ledger->map->agent_count)
        enter_act(ledger, event);
}

static void hear(void *context, const struct event *event, uint64_t index) {
    ((struct ledger *)context)->sent = index + 1;
    enter(context, event, index);
}

struct listener ledger_listener(struct ledger *ledger) {
    return (struct listener){EVERY_EVENT, hear, ledger};
}

/* Whatever is wrong with these events, the launch's own stream will say. */
void ledger_catch_up(struct ledger *ledger, GBytes *unsent) {
    g_autoptr(GArray) listeners = g_array_new(false, false, sizeof(struct listener));
    const struct listener listener = {EVERY_EVENT, enter, ledger};
    g_array_append_val(listeners, listener);
    g_autoptr(Stream) stream = stream_new(ledger->map, listeners);
    stream->index = ledger->sent;
    stream_feed(stream, g_bytes_get_data(unsent, NULL), g_bytes_get_size(unsent), NULL);
}

cradle_report *ledger_take_faults(struct ledger *ledger) {
    cradle_report *faults = ledger->faults;
    fault_reader_finish(ledger->fault_reader);
    start_faults(ledger);
    return faults;
}

struct extent transfer_destination(const struct launch_map *map,
                                   const struct issue_event *transfer) {
    if (transfer_kind(transfer) == CRADLE_READ)
        return (struct extent){map->agents[transfer->event.agent].core, transfer->local,
                               transfer->size};
    bool is_word = transfer_kind(transfer) != CRADLE_WRITE;
    return (struct extent){transfer->node, transfer->remote,
                           is_word ? sizeof(uint32_t) : transfer->size};
}
