/* Hands each event to its part of the recorder, and records buffers, mail and notes itself. */
#include "host/analysis/estimate/recorder_state.h"
#include "host/analysis/timeline/buffer_times.h"

enum { LONGEST_NAME = 200 };

/* A wait is for the other side's counter. A TRISC's push or pop adds to its own at the step. */
static void on_cb(struct recorder *recorder, struct agent_record *record,
                  const struct cb_event *call) {
    unsigned core = record->agent->core;
    bool produces = buffer_call_produces(call->call);
    struct counter_record *pushed =
        recorder_counter(recorder, (struct counter_name){COUNTER_PUSHED, core, call->index});
    struct counter_record *popped =
        recorder_counter(recorder, (struct counter_name){COUNTER_POPPED, core, call->index});
    uint32_t site = call->event.site;
    struct action action;
    if (call->call == CRADLE_CALL_CB_PUSH || call->call == CRADLE_CALL_CB_POP) {
        (produces ? pushed : popped)->calls += call->pages;
        if (record_is_trisc(record))
            return;
        action = action_of_add(produces ? pushed : popped, site, call->pages);
    } else {
        action = produces
                     ? action_of_await(popped, site, pushed->calls + call->pages - call->capacity)
                     : action_of_await(pushed, site, popped->calls + call->pages);
    }
    action.cycles = runs_on_card(record) ? recorder->timing->risc.hand_over : 0;
    record_call(recorder, record, action);
}

/*
 * A load waits for all that it saw. Counters only grow here, so where a store takes from one end,
 * the other gains as much.
 */
static void on_cb_counter(struct recorder *recorder, struct agent_record *record,
                          const struct cb_counter_event *event) {
    if (event->access == COUNTER_OWN_STORED)
        return;
    enum counter_kind kind =
        (event->end == CB_BACK) == (event->change >= 0) ? COUNTER_PUSHED : COUNTER_POPPED;
    struct counter_record *pages =
        recorder_counter(recorder, (struct counter_name){kind, record->agent->core, event->index});
    int64_t change = ABS((int64_t)event->change);
    bool loads = event->access == COUNTER_LOADED;
    pages->calls += change;
    recorder->recording->loads_cb_counters |= loads;
    record_call(recorder, record,
                loads ? action_of_await(pages, event->event.site, pages->total)
                      : action_of_add(pages, event->event.site, change));
}

/* It comes ahead of the page's push and pop. */
static void on_stand_in_page(struct recorder *recorder, struct agent_record *record) {
    const struct tiles_action page = {record->agent->stand_in->cycles, "stand-in"};
    if (page.cycles > 0)
        record_action(recorder, record, (struct action){.kind = ACTION_TILES, .tiles = page});
}

static void on_mail(struct recorder *recorder, struct agent_record *record,
                    const struct mail_event *mail) {
    const struct counter_name name = {COUNTER_MAIL, record->agent->core,
                                      mail->from * CRADLE_MAILBOXES + mail->to};
    struct counter_record *words = recorder_counter(recorder, name);
    record_call(recorder, record,
                mail->call == CRADLE_CALL_MAILBOX_WRITE
                    ? action_of_add(words, mail->event.site, 1)
                    : action_of_await(words, mail->event.site, ++words->taken));
}

static void on_note(struct recorder *recorder, struct agent_record *record,
                    const struct note_event *note) {
    struct action action = {note->event.site, .kind = ACTION_MARK};
    recorder->recording->prints |= note->note == CRADLE_NOTE_PRINT && runs_on_card(record);
    if (note->note == CRADLE_NOTE_ZONE_BEGIN)
        action.kind = ACTION_ZONE_BEGIN;
    else if (note->note == CRADLE_NOTE_ZONE_END)
        action.kind = ACTION_ZONE_END;
    else if (note->note != CRADLE_NOTE_MARK && note->note != CRADLE_NOTE_WAYPOINT)
        return;
    g_autofree char *name = g_strndup((const char *)(note + 1), MIN(note->bytes, LONGEST_NAME));
    action.name = g_intern_string(name);
    record_call(recorder, record, action);
}

static void on_exit_event(struct recorder *recorder, struct agent_record *record, uint32_t site) {
    record_call(recorder, record, (struct action){site, .kind = ACTION_EXIT});
    record_deferred(recorder, record, UINT32_MAX);
    recorder->exited++;
}

static void on_event(void *context, const struct event *event, uint64_t index) {
    (void)index;
    struct recorder *recorder = context;
    struct agent_record *record = &recorder->agents[event->agent];
    const void *whole = event;
    const struct noc_wait_event *wait = whole;
    if (recorder->action_count > MOST_ACTIONS)
        return;
    switch (event->type) {
    case EVENT_CYCLES:
        return record_cycles(recorder, record, whole);
    case EVENT_ISSUE:
        return record_issue(recorder, record, whole);
    case EVENT_LAND:
        return record_signal_land(recorder, whole);
    case EVENT_NOC_WAIT:
        return record_call(recorder, record,
                           (struct action){event->site, .kind = ACTION_BARRIER,
                                           .barrier = {wait->noc, wait->awaited, wait->trid}});
    case EVENT_CB:
        return on_cb(recorder, record, whole);
    case EVENT_CB_COUNTER:
        return on_cb_counter(recorder, record, whole);
    case EVENT_SEMAPHORE:
        return record_semaphore(recorder, record, whole);
    case EVENT_ACCESS:
        return record_store(recorder, record, whole);
    case EVENT_POLL:
        return record_poll(recorder, record, whole);
    case EVENT_POST:
        return record_posts(recorder, record, whole);
    case EVENT_STEP:
        return record_step(recorder, record, &((const struct step_event *)whole)->step);
    case EVENT_COPY:
        return record->agent->stand_in ? on_stand_in_page(recorder, record) : (void)0;
    case EVENT_MAIL:
        return on_mail(recorder, record, whole);
    case EVENT_NOTE:
        return on_note(recorder, record, whole);
    case EVENT_WALL_CLOCK:
        recorder->recording->reads_wall_clock |= runs_on_card(record);
        return;
    default:
        return on_exit_event(recorder, record, event->site);
    }
}

/* LAUNCH_WATCH shows the polls, and makes the launch the same with the sanitizer as without. */
struct recorder *recorder_new(const struct launch_map *map, struct launch_request *request) {
    const uint32_t types = EVENT_BIT(EVENT_CYCLES) | EVENT_BIT(EVENT_ISSUE) |
                           EVENT_BIT(EVENT_LAND) | EVENT_BIT(EVENT_NOC_WAIT) | EVENT_BIT(EVENT_CB) |
                           EVENT_BIT(EVENT_SEMAPHORE) | EVENT_BIT(EVENT_ACCESS) |
                           EVENT_BIT(EVENT_POLL) | EVENT_BIT(EVENT_POST) | EVENT_BIT(EVENT_STEP) |
                           EVENT_BIT(EVENT_MAIL) | EVENT_BIT(EVENT_NOTE) | EVENT_BIT(EVENT_COPY) |
                           EVENT_BIT(EVENT_CB_COUNTER) | EVENT_BIT(EVENT_WALL_CLOCK) |
                           EVENT_BIT(EVENT_EXIT);
    struct recorder *recorder = g_new(struct recorder, 1);
    *recorder = (struct recorder){
        .recording = recording_new(map),
        .timing = board_timing(map->chip->board),
        .agents = g_new0(struct agent_record, map->agent_count),
        .counters = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free),
        .in_flight = signals_in_flight_new(),
    };
    for (unsigned i = 0; i < map->agent_count; i++) {
        recorder->agents[i].agent = &map->agents[i];
        recorder->agents[i].actions = &recorder->recording->actions[i];
    }
    request->flags |= LAUNCH_LOG | LAUNCH_WATCH | LAUNCH_COUNT | LAUNCH_CYCLES;
    launch_request_listen(request, (struct listener){types, on_event, recorder});
    return recorder;
}

const struct recording *recorder_recording(const struct recorder *recorder) {
    return recorder->recording;
}

struct recording *recorder_finish(struct recorder *recorder, bool *too_long) {
    g_autoptr(Recording) recording = recorder->recording;
    *too_long = recorder->action_count > MOST_ACTIONS;
    bool is_whole = !*too_long && recorder->exited == recording->map->risc_count;
    for (unsigned i = 0; i < recording->map->agent_count; i++) {
        list_clear(&recorder->agents[i].stamps);
        list_clear(&recorder->agents[i].deferred);
        g_free(recorder->agents[i].poll);
    }
    for (unsigned node = 0; node < NODE_COUNT; node++)
        list_clear(&recorder->writes[node]);
    g_hash_table_unref(recorder->counters);
    g_hash_table_unref(recorder->in_flight);
    g_free(recorder->agents);
    g_free(recorder);
    return is_whole ? g_steal_pointer(&recording) : NULL;
}
