#include "host/analysis/sanitize/signal_log.h"

#include "host/analysis/sanitize/counters.h"
#include "host/analysis/sanitize/deferred.h"
#include "host/analysis/sanitize/order.h"

/* Of those that every reader has seen, so many are kept for a RISC that has yet to begin. */
enum { RECENT_UPDATES = 4096 };
enum { SHORT_LOG = 32 };

struct signal *signal_new(struct range word, struct signal_update initial) {
    struct signal *signal = g_new(struct signal, 1);
    *signal = (struct signal){.word = word, .compact_at = SHORT_LOG};
    list_add(&signal->updates, initial);
    return signal;
}

void signal_free(struct signal *signal) {
    list_clear(&signal->updates);
    list_clear(&signal->readers);
    g_free(signal);
}

static struct signal_update *update_at(const struct signal *signal, unsigned index) {
    return &signal->updates.items[index];
}

static struct signal_reader *reader_of(struct signal *signal, const struct thread_state *thread) {
    struct signal_reader_list *readers = &signal->readers;
    for (unsigned i = 0; i < readers->count; i++)
        if (readers->items[i].agent == thread->clock.agent)
            return &readers->items[i];
    list_add(readers, (struct signal_reader){.agent = thread->clock.agent});
    return &readers->items[readers->count - 1];
}

/* How many updates are old: those before the value last fell, or those long seen by all. */
static unsigned count_old(const struct signal *signal) {
    unsigned seen = signal->readers.count ? UINT_MAX : 0;
    FOR_EACH (reader, signal->readers)
        seen = MIN(seen, reader.seen);
    return 1 + MAX(signal->floor, seen - MIN(seen, RECENT_UPDATES));
}

static void end_counter(struct sanitizer *sanitizer, struct signal *signal) {
    if (signal->counter)
        counter_close(sanitizer, signal->counter);
    signal->counter = 0;
}

/* Of the old updates, keeps the last on each path. Any later wait acquires all of those. */
static void compact(struct sanitizer *sanitizer, struct signal *signal) {
    unsigned old = count_old(signal), first_kept = old;
    g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
    for (unsigned i = old - 1; i > 0; i--)
        if (g_hash_table_add(paths,
                             access_sender_key(access_at(sanitizer, update_at(signal, i)->access))))
            *update_at(signal, --first_kept) = *update_at(signal, i);

    if (old - 1 > signal->floor)
        end_counter(sanitizer, signal);
    unsigned dropped = first_kept - 1;
    list_remove_range(&signal->updates, 1, dropped);
    signal->floor = MAX(signal->floor, old - 1) - dropped;
    signal->merged = old - 1 - dropped;
    signal->dropped += dropped;
    signal->compact_at = 2 * signal->updates.count + SHORT_LOG;
    for (unsigned i = 0; i < signal->readers.count; i++) {
        struct signal_reader *reader = &signal->readers.items[i];
        reader->seen = reader->seen >= old - 1 ? reader->seen - dropped : 0;
    }
}

static void check_missed_value(struct sanitizer *sanitizer, const struct signal *signal,
                               struct signal_reader *reader, struct signal_update update) {
    if (!reader->exact_wait || (update.known && update.value == reader->wanted))
        return;
    const struct access *wait = access_at(sanitizer, reader->exact_wait);
    const struct access *change = access_at(sanitizer, update.access);
    if (!moment_follows(&change->moment, &wait->moment))
        races_report_missed_value(sanitizer, wait, change, signal->word, reader->wanted);
    reader->exact_wait = 0;
}

static uint32_t count_update(struct sanitizer *sanitizer, struct signal *signal,
                             struct signal_update update) {
    const struct access *access = access_at(sanitizer, update.access);
    if (access->action != ACTION_INCREMENT || !update.known || update.value < access->from) {
        end_counter(sanitizer, signal);
        return 0;
    }
    if (!signal->counter)
        signal->counter = counter_open(sanitizer, signal->word, update.value - access->from);
    counter_add(sanitizer, signal->counter, update.access);
    return signal->counter;
}

void signal_add_update(struct sanitizer *sanitizer, struct signal *signal,
                       struct signal_update update) {
    for (unsigned i = 0; i < signal->readers.count; i++)
        check_missed_value(sanitizer, signal, &signal->readers.items[i], update);
    struct signal_update before = signal_latest(signal);
    enum action action = access_at(sanitizer, update.access)->action;
    if (!update.known || (before.access && update.value != before.value) ||
        action == ACTION_INCREMENT || action == ACTION_ATOMIC) {
        signal->varies = true;
        deferred_report(sanitizer, REGION_SEMAPHORE, signal->word);
    }
    if (!update.known || (before.known && update.value < before.value))
        signal->floor = signal->updates.count;
    update.counter = count_update(sanitizer, signal, update);
    list_add(&signal->updates, update);
    if (signal->updates.count >= signal->compact_at)
        compact(sanitizer, signal);
}

/* What the agent learns from the increments of `counter` rests on their order of landing. */
static void see_up_to(struct sanitizer *sanitizer, struct thread_state *thread,
                      struct signal *signal, unsigned last, uint32_t counter) {
    struct signal_reader *reader = reader_of(signal, thread);
    while (reader->seen < last) {
        const struct signal_update *update = update_at(signal, ++reader->seen);
        struct access *access = access_at(sanitizer, update->access);
        thread_acquire(thread, access, update->counter == counter ? counter : 0);
        if (access_is_transfer(access))
            order_on_flag_seen(sanitizer, thread, access);
    }
}

static unsigned index_of(const struct signal *signal, uint64_t version) {
    return (unsigned)(MAX(version, signal->dropped + signal->merged) - signal->dropped);
}

void signal_read(struct sanitizer *sanitizer, struct thread_state *thread, struct signal *signal,
                 uint64_t version) {
    const struct signal_update *update = update_at(signal, index_of(signal, version));
    if (signal->counter && update->counter == signal->counter)
        counter_note_wait(sanitizer, signal->counter, thread, NULL, update->value);
    see_up_to(sanitizer, thread, signal, index_of(signal, version), 0);
}

static bool passes(const struct signal_test *test, const struct signal_update *update) {
    return update->known && test->passes(test->context, update->value);
}

/* Tells `>=` and `!=` from `==` and from tests of bits, which some larger values fail. */
static bool is_lower_bound(const struct signal_test *test, uint32_t passing) {
    const uint32_t large = 1U << 30;
    return test->passes(test->context, passing + 1) && test->passes(test->context, large) &&
           test->passes(test->context, large - 1);
}

/* The value from which on the test passes, above one that it fails. */
static uint32_t lower_bound(const struct signal_test *test, uint32_t failing, uint32_t passing) {
    while (passing - failing > 1) {
        uint32_t middle = failing + (passing - failing) / 2;
        *(test->passes(test->context, middle) ? &passing : &failing) = middle;
    }
    return passing;
}

/*
 * Whether the agent knows by other means that the update has landed, and so sees no older value.
 * An increment that passes too changes nothing, and is left to the rule of counters.h.
 */
static bool hides_older(struct sanitizer *sanitizer, const struct thread_state *thread,
                        const struct signal_update *update, const struct signal_test *test) {
    if (update->counter && passes(test, update))
        return false;
    const struct access look = {.moment.agent = thread->clock.agent, .action = ACTION_LOAD};
    return order_between(sanitizer, access_at(sanitizer, update->access), EFFECT_WRITES, &look,
                         EFFECT_READS) != ORDER_NONE;
}

void signal_wait_until(struct sanitizer *sanitizer, struct thread_state *thread,
                       struct signal *signal, uint64_t version, const struct signal_test *test) {
    unsigned end = index_of(signal, version);
    unsigned last = MAX(reader_of(signal, thread)->seen, MIN(signal->floor, end));
    while (last < end && (!passes(test, update_at(signal, last)) ||
                          hides_older(sanitizer, thread, update_at(signal, last + 1), test)))
        last++;
    const struct signal_update *update = update_at(signal, last);
    if (!signal->counter || update->counter != signal->counter) {
        see_up_to(sanitizer, thread, signal, last, 0);
        return;
    }
    uint32_t before = update->value - access_at(sanitizer, update->access)->from;
    bool is_bound = passes(test, update) && is_lower_bound(test, update->value);
    uint32_t needed = is_bound ? lower_bound(test, before, update->value) : update->value;
    if (!is_bound || !test->passes(test->context, before))
        counter_note_wait(sanitizer, signal->counter, thread, test->call_site, needed);
    see_up_to(sanitizer, thread, signal, last, is_bound ? signal->counter : 0);
}

static bool equals(const void *wanted, uint32_t value) {
    return value == *(const uint32_t *)wanted;
}

static bool reaches(const void *wanted, uint32_t value) {
    return value >= *(const uint32_t *)wanted;
}

void signal_wait(struct sanitizer *sanitizer, struct thread_state *thread, struct signal *signal,
                 const struct call_site *call_site, uint32_t wanted, uint32_t exact_wait) {
    signal_wait_until(sanitizer, thread, signal, signal_version(signal),
                      &(struct signal_test){call_site, exact_wait ? equals : reaches, &wanted});
    struct signal_reader *reader = reader_of(signal, thread);
    reader->exact_wait = exact_wait;
    reader->wanted = wanted;
}

void signal_report_miss(struct sanitizer *sanitizer, struct thread_state *thread,
                        struct signal *signal, uint32_t wanted, uint32_t wait) {
    unsigned seen = reader_of(signal, thread)->seen;
    for (unsigned i = signal->updates.count - 1; i > seen + 1; i--) {
        const struct access *change = access_at(sanitizer, update_at(signal, i)->access);
        if (passes(&(struct signal_test){NULL, equals, &wanted}, update_at(signal, i - 1))) {
            if (!clock_follows(&thread->clock, &change->moment))
                races_report_missed_value(sanitizer, access_at(sanitizer, wait), change,
                                          signal->word, wanted);
            return;
        }
    }
}
