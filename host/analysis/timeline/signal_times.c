#include "host/analysis/timeline/signal_times.h"

#include "host/base/list.h"
#include "host/model/chip/board.h"

/* Small writes of data look like signals, so the memory for them has a limit. */
enum { MAX_VALUES_PER_WORD = 4096, MAX_VALUES = 1 << 20 };

struct timed_value {
    uint32_t value;
    uint64_t since;
};

struct arrival {
    uint64_t word; /* core and address */
    uint64_t time;
};

struct arrival_list LIST_OF(struct arrival);

struct signal_times {
    GHashTable *in_flight; /* agent and serial -> struct arrival_list */
    GHashTable *words;     /* core and address -> GQueue of struct timed_value, oldest first */
    unsigned value_count;
};

static void values_free(void *values) {
    g_queue_free_full(values, g_free);
}

static void arrivals_free(void *arrivals) {
    list_clear((struct arrival_list *)arrivals);
    g_free(arrivals);
}

struct signal_times *signal_times_new(void) {
    struct signal_times *times = g_new0(struct signal_times, 1);
    times->in_flight = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, arrivals_free);
    times->words = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, values_free);
    return times;
}

void signal_times_free(struct signal_times *times) {
    g_hash_table_unref(times->in_flight);
    g_hash_table_unref(times->words);
    g_free(times);
}

/* The hash of a 64-bit key looks only at its lower half, so both parts must reach that. */
static uint64_t key_of(uint32_t owner, uint32_t number) {
    return (uint64_t)number * (NO_AGENT + 2) + owner;
}

static void forget_oldest(struct signal_times *times, GQueue *values) {
    g_free(g_queue_pop_head(values));
    times->value_count--;
}

/* A count is reached only when all its increments are there, so a word's times never fall. */
static void add_value(struct signal_times *times, uint64_t word, struct timed_value value) {
    GQueue *values = g_hash_table_lookup(times->words, &word);
    bool full = times->value_count >= MAX_VALUES;
    if (!values && full)
        return;
    if (!values) {
        values = g_queue_new();
        g_hash_table_insert(times->words, g_memdup2(&word, sizeof word), values);
    }
    const struct timed_value *last = g_queue_peek_tail(values);
    value.since = MAX(value.since, last ? last->since : 0);
    g_queue_push_tail(values, g_memdup2(&value, sizeof value));
    times->value_count++;
    if (last && (full || values->length > MAX_VALUES_PER_WORD))
        forget_oldest(times, values);
}

void signal_times_send(struct signal_times *times, const struct issue_event *issue, uint64_t now) {
    unsigned kind = op_kind(issue->op);
    if (!node_is_core(issue->node) || kind == CRADLE_READ ||
        (kind == CRADLE_WRITE && issue->size > L1_ALIGNMENT))
        return;
    uint64_t transfer = key_of(issue->event.agent, issue->serial);
    struct arrival_list *arrivals = g_hash_table_lookup(times->in_flight, &transfer);
    if (!arrivals) {
        arrivals = g_new0(struct arrival_list, 1);
        g_hash_table_insert(times->in_flight, g_memdup2(&transfer, sizeof transfer), arrivals);
    }
    list_add(arrivals, (struct arrival){key_of(issue->node, issue->remote), now});
}

void signal_times_land(struct signal_times *times, const struct land_event *land) {
    uint64_t transfer = key_of(land->event.agent, land->serial);
    const struct arrival_list *arrivals = g_hash_table_lookup(times->in_flight, &transfer);
    if (!arrivals)
        return;
    FOR_EACH (arrival, *arrivals)
        add_value(times, arrival.word, (struct timed_value){land->value, arrival.time});
    g_hash_table_remove(times->in_flight, &transfer);
}

static bool satisfies(const struct timed_value *value, const struct semaphore_event *wait) {
    return wait->call == CRADLE_CALL_SEMAPHORE_WAIT_MIN ? value->value >= wait->value
                                                        : value->value == wait->value;
}

/* 0 if no recorded value satisfies the wait: then a plain store ended it. */
static uint64_t time_of_wanted(struct signal_times *times, GQueue *values,
                               const struct semaphore_event *wait) {
    const GList *link = values->head;
    while (link && !satisfies(link->data, wait))
        link = link->next;
    while (link && values->head != link)
        forget_oldest(times, values);
    return link ? ((const struct timed_value *)link->data)->since : 0;
}

uint64_t signal_times_note(struct signal_times *times, unsigned core,
                           const struct semaphore_event *call, uint64_t now) {
    uint64_t word = key_of(core, call->address);
    GQueue *values = g_hash_table_lookup(times->words, &word);
    if (call->call != CRADLE_CALL_SEMAPHORE_SET) {
        uint64_t since = values ? time_of_wanted(times, values, call) : 0;
        return MAX(now, since);
    }
    while (values && values->length > 0)
        forget_oldest(times, values);
    add_value(times, word, (struct timed_value){call->value, now});
    return now;
}
