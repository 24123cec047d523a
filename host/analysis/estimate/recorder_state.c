/* The recorder's counters, and each agent's clock: the cycles between its actions. */
#include "host/analysis/estimate/recorder_state.h"

/* The hash of a 64-bit key looks only at its lower half, so every part must reach that. */
static uint64_t key_of(struct counter_name name) {
    return ((uint64_t)name.object * (COUNTER_MAIL + 1) + name.kind) * (NODE_COUNT | 1) + name.core;
}

struct counter_record *recorder_find_counter(const struct recorder *recorder,
                                             struct counter_name name) {
    uint64_t key = key_of(name);
    return g_hash_table_lookup(recorder->counters, &key);
}

struct counter_record *recorder_counter(struct recorder *recorder, struct counter_name name) {
    struct counter_record *counter = recorder_find_counter(recorder, name);
    if (counter)
        return counter;
    counter = g_new(struct counter_record, 1);
    *counter = (struct counter_record){key_of(name), .index = recorder->recording->counters.count};
    list_add(&recorder->recording->counters, name);
    g_hash_table_insert(recorder->counters, &counter->key, counter);
    return counter;
}

struct action action_of_add(struct counter_record *counter, uint32_t site, int64_t amount) {
    counter->total += amount;
    return (struct action){site, .kind = ACTION_ADD, .count = {counter->index, amount}};
}

struct action action_of_await(const struct counter_record *counter, uint32_t site, int64_t total) {
    return (struct action){site, .kind = ACTION_AWAIT,
                           .count = {counter->index, MIN(total, counter->total)}};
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

void record_in_order(struct recorder *recorder, struct agent_record *record, struct action action) {
    if (record_is_trisc(record))
        list_add(&record->deferred,
                 (struct deferred_action){record->commands_posted, false, action});
    else
        record_action(recorder, record, action);
}

static void record_sample(struct recorder *recorder, struct agent_record *record, uint32_t site,
                          uint32_t clock) {
    record_poll_end(recorder, record);
    record_in_order(recorder, record,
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
    record_in_order(recorder, record, action);
}

void record_cycles(struct recorder *recorder, struct agent_record *record,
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
