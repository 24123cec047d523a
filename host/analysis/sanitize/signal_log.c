#include "host/analysis/sanitize/signal_log.h"

#include "host/analysis/sanitize/order.h"
#include "host/analysis/sanitize/races.h"

/* A wait is matched exactly with its update if it lags behind by no more than this. */
enum { RECENT_UPDATES = 1024 };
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

static void *path_of(const struct access *access) {
    gsize path =
        access_is_transfer(access) ? 1U << 16 | access->route.noc << 8 | access->route.vc : 0;
    return GSIZE_TO_POINTER(path << 15 | access->moment.agent);
}

/* How many updates are old: all that every reader has seen, and all but the recent ones. */
static unsigned count_old(const struct signal *signal) {
    unsigned seen = signal->readers.count ? UINT_MAX : 0, count = signal->updates.count;
    FOR_EACH (reader, signal->readers)
        seen = MIN(seen, reader.seen);
    return MAX(seen + 1, count - MIN(count, RECENT_UPDATES));
}

/* Of the old updates, keeps the last on each path. Any later wait acquires all of those. */
static void compact(struct sanitizer *sanitizer, struct signal *signal) {
    unsigned old = count_old(signal), first_kept = old;
    g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
    for (unsigned i = old - 1; i > 0; i--)
        if (g_hash_table_add(paths, path_of(access_at(sanitizer, update_at(signal, i)->access))))
            *update_at(signal, --first_kept) = *update_at(signal, i);

    unsigned dropped = first_kept - 1;
    list_remove_range(&signal->updates, 1, dropped);
    signal->floor = MAX(signal->floor, old - 1) - dropped;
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

void signal_add_update(struct sanitizer *sanitizer, struct signal *signal,
                       struct signal_update update) {
    for (unsigned i = 0; i < signal->readers.count; i++)
        check_missed_value(sanitizer, signal, &signal->readers.items[i], update);
    struct signal_update before = signal_latest(signal);
    if (!update.known || (before.known && update.value < before.value))
        signal->floor = signal->updates.count;
    list_add(&signal->updates, update);
    if (signal->updates.count >= signal->compact_at)
        compact(sanitizer, signal);
}

static void see_up_to(struct sanitizer *sanitizer, struct thread_state *thread,
                      const struct signal *signal, struct signal_reader *reader, unsigned last) {
    while (reader->seen < last) {
        struct access *access = access_at(sanitizer, update_at(signal, ++reader->seen)->access);
        thread_acquire(thread, access);
        if (access_is_transfer(access))
            order_on_flag_seen(sanitizer, thread, access);
    }
}

void signal_read(struct sanitizer *sanitizer, struct thread_state *thread, struct signal *signal) {
    see_up_to(sanitizer, thread, signal, reader_of(signal, thread), signal->updates.count - 1);
}

static bool satisfies(const struct signal_update *update, uint32_t wanted, bool exact) {
    return update->known && (exact ? update->value == wanted : update->value >= wanted);
}

void signal_wait(struct sanitizer *sanitizer, struct thread_state *thread, struct signal *signal,
                 uint32_t wanted, uint32_t exact_wait) {
    struct signal_reader *reader = reader_of(signal, thread);
    unsigned needed = MAX(reader->seen, signal->floor);
    while (needed < signal->updates.count - 1 &&
           !satisfies(update_at(signal, needed), wanted, exact_wait))
        needed++;
    see_up_to(sanitizer, thread, signal, reader, needed);
    reader->exact_wait = exact_wait;
    reader->wanted = wanted;
}

void signal_report_miss(struct sanitizer *sanitizer, struct thread_state *thread,
                        struct signal *signal, uint32_t wanted, uint32_t wait) {
    unsigned seen = reader_of(signal, thread)->seen;
    for (unsigned i = signal->updates.count - 1; i > seen + 1; i--) {
        const struct access *change = access_at(sanitizer, update_at(signal, i)->access);
        if (satisfies(update_at(signal, i - 1), wanted, true)) {
            if (!clock_follows(&thread->clock, &change->moment))
                races_report_missed_value(sanitizer, access_at(sanitizer, wait), change,
                                          signal->word, wanted);
            return;
        }
    }
}
