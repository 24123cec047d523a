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

struct signal_in_flight {
    uint64_t key;
    uint32_t first_signal;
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

static int64_t amount_of_update(struct counted *word, uint32_t value) {
    int64_t growth = (int64_t)value - word->value;
    word->value = value;
    return MAX(growth, 1);
}

static bool may_signal(const struct recorder *recorder, const struct issue_event *issue) {
    return op_carries_value(issue->op) || issue->size == sizeof(uint32_t) ||
           recorder_find(recorder, word_at(issue->node, issue->remote));
}

/* A multicast's first receiver decides for all. The amounts are known only when it lands. */
void record_signal_issue(struct recorder *recorder, struct send_action *send,
                         const struct issue_event *issue) {
    struct signal_delivery_list *signals = &recorder->recording->signals;
    if (send->receivers == 0 && may_signal(recorder, issue))
        send->first_signal = signals->count;
    if (send->first_signal == NO_SIGNAL)
        return;
    uint32_t counter = recorder_counted(recorder, word_at(issue->node, issue->remote))->counter;
    list_add(signals, (struct signal_delivery){counter, issue->node, 0});
    if (issue->siblings > 0)
        return;
    struct signal_in_flight *signal = g_new(struct signal_in_flight, 1);
    *signal =
        (struct signal_in_flight){transfer_key(&issue->event, issue->serial), send->first_signal,
                                  signals->count - send->first_signal,        issue->remote,
                                  op_kind(issue->op) == CRADLE_INCREMENT,     issue->local};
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
        struct counted *word = recorder_counted(recorder, word_at(delivery->node, signal->address));
        delivery->amount =
            amount_of_update(word, signal->increments ? word->value + signal->addend : land->value);
        word->total += delivery->amount;
    }
    g_hash_table_remove(recorder->in_flight, &key);
}

void record_semaphore(struct recorder *recorder, struct agent_record *record,
                      const struct semaphore_event *call) {
    struct counted *word = recorder_counted(recorder, word_at(record->agent->core, call->address));
    uint32_t site = call->event.site;
    struct action action =
        call->call == CRADLE_CALL_SEMAPHORE_SET
            ? counted_add(word, site, amount_of_update(word, call->value))
            : counted_await(word, site, word->total - (call->held - call->value));
    word->value = call->held;
    record_call(recorder, record, action);
}

/* A store has no stamp, so it is taken to come with its RISC's next post or call. */
void record_store(struct recorder *recorder, struct agent_record *record,
                  const struct access_event *access) {
    if (access->form != FORM_STORE || access->count != 1)
        return;
    struct counted *word = recorder_find(recorder, word_at(record->agent->core, access->address));
    if (!word)
        return;
    record_poll_end(recorder, record);
    struct action add =
        counted_add(word, access->event.site, amount_of_update(word, access->detail));
    const struct cycle_stamp *post = record_next_post(recorder, record);
    add.cycles = record_advance(record, post ? post->cycles : record->call_clock);
    record_in_turn(recorder, record, add);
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
    if (!poll || poll->total == 0)
        return;
    const struct counted *word =
        recorder_counted(recorder, word_at(record->agent->core, poll->last.address));
    struct action wait = counted_await(word, poll->last.event.site,
                                       poll->total - slack_of(record->agent->image, &poll->last));
    record_in_turn(recorder, record, wait);
}

/* The turns of a spin loop are as many as Cradle's schedule made them, so they take no time. */
void record_poll(struct recorder *recorder, struct agent_record *record,
                 const struct poll_event *poll) {
    const struct counter_name name = word_at(record->agent->core, poll->address);
    bool repeats = record->poll && record->poll->last.address == poll->address &&
                   record->call_clock - record->clock <= LONGEST_SPIN;
    if (!repeats)
        record_poll_end(recorder, record);
    uint32_t cycles = record_advance_to_call(recorder, record);
    record->cycles += repeats ? 0 : cycles;
    record->poll = record->poll ?: g_new(struct open_poll, 1);
    const struct counted *word =
        repeats ? recorder_counted(recorder, name) : recorder_find(recorder, name);
    recorder->recording->polls_by_hand |= word != NULL;
    *record->poll = (struct open_poll){*poll, word ? word->total : 0};
}
