/*
 * Records semaphores, and flags that are polled by hand.
 *
 * A word's counter grows with every update: by as much as the word does, or else by one. A wait
 * that finds more in the word than it wants needs just so much less than the counter's total. That
 * holds whichever senders came first, and whatever the waiter has taken off the word meanwhile.
 */
#include "host/analysis/estimate/recorder_state.h"
#include "host/image/code/tests.h"

/* The most cycles from one load of a spin loop to the next. */
enum { LONGEST_SPIN = 64 };

/* Each poll ends the plugin's run of instructions, so a loop over many words is sampled here. */
enum { POLLS_SAMPLE = 256 };

struct signal_in_flight {
    uint64_t key;
    uint32_t first_signal; /* those of its other receivers follow in the list */
    uint32_t count;
    uint32_t address;
    bool increments;
    uint32_t addend;
};

GHashTable *signals_in_flight_new(void) {
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
}

static uint64_t transfer_key(const struct event *event, uint32_t serial) {
    return (uint64_t)serial * (NO_AGENT + 2) + event->agent;
}

static struct counter_name word_at(unsigned core, uint32_t address) {
    return (struct counter_name){COUNTER_WORD, core, address & -(uint32_t)sizeof(uint32_t)};
}

static int64_t amount_of_update(struct counter_record *word, uint32_t value) {
    int64_t growth = (int64_t)value - word->value;
    word->value = value;
    return MAX(growth, 1);
}

static bool may_signal(const struct recorder *recorder, const struct issue_event *issue) {
    return op_carries_value(issue->op) || issue->size == sizeof(uint32_t) ||
           recorder_find_counter(recorder, word_at(issue->node, issue->remote));
}

/* A multicast's first receiver decides for all. The amounts are known only when it lands. */
void record_signal_issue(struct recorder *recorder, struct send_action *send,
                         const struct issue_event *issue) {
    struct recording *recording = recorder->recording;
    if (send->receivers == 0 ? !may_signal(recorder, issue) : send->first_signal == NO_SIGNAL)
        return;
    uint32_t counter = recorder_counter(recorder, word_at(issue->node, issue->remote))->index;
    recording_add_signal(recording, send, (struct signal_delivery){counter, .node = issue->node});
    if (issue->siblings > 0)
        return;
    struct signal_in_flight *signal = g_new(struct signal_in_flight, 1);
    *signal = (struct signal_in_flight){
        .key = transfer_key(&issue->event, issue->serial),
        .first_signal = send->first_signal - send->receivers,
        .count = send->receivers + 1U,
        .address = issue->remote,
        .increments = op_kind(issue->op) == CRADLE_INCREMENT,
        .addend = issue->local,
    };
    g_hash_table_replace(recorder->in_flight, &signal->key, signal);
}

void record_signal_land(struct recorder *recorder, const struct land_event *land) {
    uint64_t key = transfer_key(&land->event, land->serial);
    const struct signal_in_flight *signal = g_hash_table_lookup(recorder->in_flight, &key);
    if (!signal)
        return;
    for (uint32_t i = 0; i < signal->count; i++) {
        struct signal_delivery *delivery =
            &recorder->recording->signals.items[signal->first_signal + i];
        struct counter_record *word =
            recorder_counter(recorder, word_at(delivery->node, signal->address));
        delivery->amount =
            amount_of_update(word, signal->increments ? word->value + signal->addend : land->value);
        word->total += delivery->amount;
    }
    g_hash_table_remove(recorder->in_flight, &key);
}

/* A store has no stamp, so it is taken to come with its RISC's next post or call. */
static uint32_t advance_to_store(struct recorder *recorder, struct agent_record *record) {
    record_poll_end(recorder, record);
    const struct cycle_stamp *post = record_next_post(recorder, record);
    return record_advance(record, post ? post->cycles : record->call_clock);
}

/* Stores that are taken to come at one time count once. Returns the total with these. */
static struct count_action count_stores(struct recorder *recorder, struct agent_record *record,
                                        uint32_t site, uint32_t cycles) {
    const struct agent *agent = record->agent;
    struct counter_record *stores = recorder_counter(
        recorder, (struct counter_name){COUNTER_STORES, agent->core, agent->kernel->risc});
    if (stores->total == 0 || record->stores_clock != record->clock) {
        struct action add = action_of_add(stores, site, 1);
        add.cycles = cycles;
        record_in_order(recorder, record, add);
    }
    record->stores_clock = record->clock;
    return (struct count_action){stores->index, stores->total};
}

static struct past_write write_of(const struct agent *agent, const struct access_event *access) {
    uint32_t lowest = access->address + (access->count - 1) * (uint32_t)MIN(access->stride, 0);
    return (struct past_write){WRITE_STORED,
                               agent,
                               .address = lowest,
                               .size = access->size,
                               .count = access->count,
                               .stride = (uint32_t)ABS(access->stride),
                               .value = access->detail,
                               .has_value = access->form == FORM_STORE && access->count == 1};
}

static void record_write(struct recorder *recorder, struct agent_record *record,
                         struct past_write write, uint32_t site, uint32_t cycles) {
    unsigned core = record->agent->core;
    struct counter_record *word =
        write.has_value ? recorder_find_counter(recorder, word_at(core, write.address)) : NULL;
    write.stores = count_stores(recorder, record, site, cycles);
    write.is_counted = word != NULL;
    writes_remember(recorder, core, write);
    if (word)
        record_in_order(recorder, record,
                        action_of_add(word, site, amount_of_update(word, write.value)));
}

void record_store(struct recorder *recorder, struct agent_record *record,
                  const struct access_event *access) {
    if (access->form == FORM_STORE || access->form == FORM_ATOMIC || access->form == FORM_COPY)
        record_write(recorder, record, write_of(record->agent, access), access->event.site,
                     advance_to_store(recorder, record));
}

void record_semaphore(struct recorder *recorder, struct agent_record *record,
                      const struct semaphore_event *call) {
    const struct counter_name name = word_at(record->agent->core, call->address);
    struct counter_record *word = recorder_counter(recorder, name);
    uint32_t site = call->event.site;
    if (call->call == CRADLE_CALL_SEMAPHORE_SET) {
        const struct past_write set = {
            WRITE_STORED, record->agent,        .address = name.object, .size = sizeof(uint32_t),
            .count = 1,   .value = call->value, .has_value = true};
        record_poll_end(recorder, record);
        return record_write(recorder, record, set, site, record_advance_to_call(recorder, record));
    }
    word->value = call->held;
    record_call(recorder, record,
                action_of_await(word, site, word->total - (call->held - call->value)));
    writes_await(
        recorder, record,
        &(struct word_wait){site, name.object, call->value, call->held, recorder->write_count});
}

/* How far below its value the word could have been. A loop tests either a bound or equality. */
static uint32_t slack_of(const struct image *image, const struct poll_event *poll) {
    const struct code_point load = code_point_of(image, &poll->event.site, 1);
    uint32_t least = 0, most = poll->word;
    if (most == 0 || !test_accepts(load, poll, most - 1))
        return 0;
    while (least < most) {
        uint32_t middle = least + (most - least) / 2;
        if (test_accepts(load, poll, middle))
            most = middle;
        else
            least = middle + 1;
    }
    return poll->word - least;
}

void record_poll_end(struct recorder *recorder, struct agent_record *record) {
    g_autofree struct open_poll *poll = g_steal_pointer(&record->poll);
    if (!poll)
        return;
    const struct poll_event *last = &poll->last;
    const struct counter_name name = word_at(record->agent->core, last->address);
    uint32_t site = last->event.site, slack = slack_of(record->agent->image, last);
    if (poll->total > 0)
        record_in_order(
            recorder, record,
            action_of_await(recorder_counter(recorder, name), site, poll->total - slack));
    writes_await(
        recorder, record,
        &(struct word_wait){site, name.object, last->word - slack, last->word, poll->write_count});
}

/* A spin loop has as many iterations as Cradle's schedule gave it, so they take no time. */
void record_poll(struct recorder *recorder, struct agent_record *record,
                 const struct poll_event *poll) {
    const struct counter_name name = word_at(record->agent->core, poll->address);
    bool repeats = record->poll && record->poll->last.address == poll->address &&
                   record->call_clock - record->clock <= LONGEST_SPIN;
    if (!repeats)
        record_poll_end(recorder, record);
    uint32_t cycles = record_advance_to_call(recorder, record);
    record->cycles += repeats ? 0 : cycles;
    if (record->cycles >= POLLS_SAMPLE)
        record_action(recorder, record, (struct action){poll->event.site, .kind = ACTION_SAMPLE});
    record->poll = record->poll ?: g_new(struct open_poll, 1);
    const struct counter_record *word =
        repeats ? recorder_counter(recorder, name) : recorder_find_counter(recorder, name);
    recorder->recording->polls_by_hand |= word != NULL;
    *record->poll = (struct open_poll){*poll, word ? word->total : 0, recorder->write_count};
}
