/* The recorder's clocks and counters, and the events that every kind of RISC sends. */
#include "host/analysis/estimate/recorder_state.h"
#include "host/analysis/timeline/buffer_times.h"

enum { LONGEST_NAME = 200, SHORT_DRAM_WRITE = 64 };

/* The hash of a 64-bit key looks only at its lower half, so every part must reach that. */
static uint64_t key_of(struct counter_name name) {
    return ((uint64_t)name.object * (COUNTER_MAIL + 1) + name.kind) * (NODE_COUNT | 1) + name.core;
}

struct counted *recorder_find(const struct recorder *recorder, struct counter_name name) {
    uint64_t key = key_of(name);
    return g_hash_table_lookup(recorder->counted, &key);
}

struct counted *recorder_counted(struct recorder *recorder, struct counter_name name) {
    struct counted *counted = recorder_find(recorder, name);
    if (counted)
        return counted;
    counted = g_new(struct counted, 1);
    *counted = (struct counted){key_of(name), .counter = recorder->recording->counters.count};
    list_add(&recorder->recording->counters, name);
    g_hash_table_insert(recorder->counted, &counted->key, counted);
    return counted;
}

struct action counted_add(struct counted *counted, uint32_t site, int64_t amount) {
    counted->total += amount;
    return (struct action){site, .kind = ACTION_ADD, .count = {counted->counter, amount}};
}

struct action counted_await(const struct counted *counted, uint32_t site, int64_t total) {
    return (struct action){site, .kind = ACTION_AWAIT,
                           .count = {counted->counter, MIN(total, counted->total)}};
}

/* A stand-in's code is not what a card would run. */
static bool runs_on_card(const struct agent_record *record) {
    return record->agent->kernel && record->agent->kernel->risc != RISC_STAND_IN;
}

uint32_t record_advance(struct agent_record *record, uint32_t clock) {
    uint32_t cycles = clock - record->clock;
    record->clock = clock;
    return runs_on_card(record) ? cycles : 0;
}

void record_action(struct recorder *recorder, struct agent_record *record, struct action action) {
    action.cycles += record->cycles;
    record->cycles = 0;
    list_add(record->actions, action);
    recorder->action_count++;
}

void record_in_turn(struct recorder *recorder, struct agent_record *record, struct action action) {
    if (record_is_trisc(record))
        list_add(&record->deferred,
                 (struct deferred_action){record->commands_posted, false, action});
    else
        record_action(recorder, record, action);
}

static void record_sample(struct recorder *recorder, struct agent_record *record, uint32_t site,
                          uint32_t clock) {
    record_poll_end(recorder, record);
    record_in_turn(recorder, record,
                   (struct action){site, record_advance(record, clock), .kind = ACTION_SAMPLE});
}

const struct cycle_stamp *record_next_post(struct recorder *recorder, struct agent_record *record) {
    for (; record->next_stamp < record->stamps.count; record->next_stamp++) {
        const struct cycle_stamp *stamp = &record->stamps.items[record->next_stamp];
        bool sets_state = !record_is_trisc(record) && op_kind(stamp->op) >= CRADLE_SET_STATE;
        if (stamp->op == STAMP_SAMPLE)
            record_sample(recorder, record, stamp->site, stamp->cycles);
        else if (!sets_state)
            return stamp;
    }
    return NULL;
}

/* A request that is left by now was refused, and so had no event. */
uint32_t record_advance_to_call(struct recorder *recorder, struct agent_record *record) {
    while (record_next_post(recorder, record))
        record->next_stamp++;
    return record_advance(record, record->call_clock);
}

void record_call(struct recorder *recorder, struct agent_record *record, struct action action) {
    record_poll_end(recorder, record);
    action.cycles += record_advance_to_call(recorder, record);
    record_in_turn(recorder, record, action);
}

static void on_cycles(struct recorder *recorder, struct agent_record *record,
                      const struct cycles_event *event) {
    if (!record_next_post(recorder, record)) {
        record->next_stamp = record->stamps.count = 0;
        /* Calls that are no actions, such as prints, must not let the count come round. */
        if (record->call_clock - record->clock > INT32_MAX / 2)
            record_sample(recorder, record, 0, record->call_clock);
    }
    list_extend(&record->stamps, (const struct cycle_stamp *)(event + 1), event->stamp_count);
    record->call_clock = event->cycles;
}

static uint32_t clock_of_issue(struct recorder *recorder, struct agent_record *record,
                               uint32_t site) {
    for (const struct cycle_stamp *post; (post = record_next_post(recorder, record));) {
        record->next_stamp++;
        if (post->site == site)
            return post->cycles;
    }
    return record->call_clock;
}

static void start_send(struct recorder *recorder, struct agent_record *record,
                       const struct issue_event *issue) {
    record_poll_end(recorder, record);
    uint32_t cycles = record_advance(record, clock_of_issue(recorder, record, issue->event.site)) +
                      (op_kind(issue->op) == CRADLE_READ ? 0 : recorder->timing->risc.write_call);
    const struct send_action send = {issue->op,   op_carries_value(issue->op) ? 0 : issue->size,
                                     NO_SIGNAL,   issue->node,
                                     issue->node, .trid = issue->trid};
    record_action(recorder, record,
                  (struct action){issue->event.site, cycles, ACTION_SEND, .send = send});
}

static void add_receiver(struct send_action *send, const struct chip *chip, unsigned core) {
    struct xy at = chip_logical(chip, core), low = chip_logical(chip, send->node),
              high = chip_logical(chip, send->high_corner);
    send->node = (uint8_t)(MIN(at.y, low.y) * chip->width + MIN(at.x, low.x));
    send->high_corner = (uint8_t)(MAX(at.y, high.y) * chip->width + MAX(at.x, high.x));
}

static void note_dram_write(struct recorder *recorder, struct agent_record *record,
                            const struct issue_event *issue) {
    uint32_t place = issue->remote + issue->node;
    recorder->recording->repeated_dram_writes +=
        place == record->last_dram_write && issue->size <= SHORT_DRAM_WRITE;
    record->last_dram_write = place;
}

static void on_issue(struct recorder *recorder, struct agent_record *record,
                     const struct issue_event *issue) {
    if (!record->in_multicast)
        start_send(recorder, record, issue);
    struct send_action *send = &record->actions->items[record->actions->count - 1].send;
    record->in_multicast = issue->siblings > 0;
    if (issue->op & CRADLE_MULTICAST)
        add_receiver(send, recorder->recording->map->chip, issue->node);
    if (op_kind(issue->op) != CRADLE_READ && node_is_core(issue->node))
        record_signal_issue(recorder, send, issue);
    else if (op_kind(issue->op) != CRADLE_READ)
        note_dram_write(recorder, record, issue);
    send->receivers++;
    writes_remember_transfer(recorder, record, issue);
}

/* A wait is for the other side's counter. A TRISC's push or pop adds to its own at the step. */
static void on_cb(struct recorder *recorder, struct agent_record *record,
                  const struct cb_event *call) {
    unsigned core = record->agent->core;
    bool produces = buffer_call_produces(call->call);
    struct counted *pushed =
        recorder_counted(recorder, (struct counter_name){COUNTER_PUSHED, core, call->index});
    struct counted *popped =
        recorder_counted(recorder, (struct counter_name){COUNTER_POPPED, core, call->index});
    uint32_t site = call->event.site;
    struct action action;
    if (call->call == CRADLE_CALL_CB_PUSH || call->call == CRADLE_CALL_CB_POP) {
        (produces ? pushed : popped)->calls += call->pages;
        if (record_is_trisc(record))
            return;
        action = counted_add(produces ? pushed : popped, site, call->pages);
    } else {
        action = produces
                     ? counted_await(popped, site, pushed->calls + call->pages - call->capacity)
                     : counted_await(pushed, site, popped->calls + call->pages);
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
    struct counted *pages =
        recorder_counted(recorder, (struct counter_name){kind, record->agent->core, event->index});
    int64_t change = ABS((int64_t)event->change);
    bool loads = event->access == COUNTER_LOADED;
    pages->calls += change;
    recorder->recording->loads_cb_counters |= loads;
    record_call(recorder, record,
                loads ? counted_await(pages, event->event.site, pages->total)
                      : counted_add(pages, event->event.site, change));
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
    struct counted *words = recorder_counted(recorder, name);
    record_call(recorder, record,
                mail->call == CRADLE_CALL_MAILBOX_WRITE
                    ? counted_add(words, mail->event.site, 1)
                    : counted_await(words, mail->event.site, ++words->taken));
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
        return on_cycles(recorder, record, whole);
    case EVENT_ISSUE:
        return on_issue(recorder, record, whole);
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
        .counted = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free),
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
    g_hash_table_unref(recorder->counted);
    g_hash_table_unref(recorder->in_flight);
    g_free(recorder->agents);
    g_free(recorder);
    return is_whole ? g_steal_pointer(&recording) : NULL;
}
