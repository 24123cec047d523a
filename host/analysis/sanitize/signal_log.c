#include "host/analysis/sanitize/signal_log.h"

#include "host/analysis/sanitize/order.h"
#include "host/analysis/sanitize/races.h"

/* A wait is matched exactly with its update if it lags behind by no more than this. */
enum { RECENT_UPDATES = 1024 };
enum { SHORT_LOG = 32 };

struct signal *signal_new(struct range word, struct update initial) {
    struct signal *signal = g_new(struct signal, 1);
    *signal = (struct signal){.word = word,
                              .updates = g_array_new(false, false, sizeof(struct update)),
                              .fold_at = SHORT_LOG,
                              .watchers = g_array_new(false, false, sizeof(struct watcher))};
    g_array_append_val(signal->updates, initial);
    return signal;
}

void signal_free(struct signal *signal) {
    g_array_unref(signal->updates);
    g_array_unref(signal->watchers);
    g_free(signal);
}

static struct update *update_at(const struct signal *signal, unsigned index) {
    return &g_array_index(signal->updates, struct update, index);
}

static struct watcher *watcher_of(struct signal *signal, const struct actor *actor) {
    GArray *watchers = signal->watchers;
    for (unsigned i = 0; i < watchers->len; i++)
        if (g_array_index(watchers, struct watcher, i).agent == actor->clock.agent)
            return &g_array_index(watchers, struct watcher, i);
    struct watcher watcher = {.agent = actor->clock.agent};
    g_array_append_val(watchers, watcher);
    return &g_array_index(watchers, struct watcher, watchers->len - 1);
}

static void *path_of(const struct access *access) {
    gsize path = is_transfer(access) ? 1U << 16 | access->route.noc << 8 | access->route.vc : 0;
    return GSIZE_TO_POINTER(path << 15 | access->moment.agent);
}

/* How many updates are old: all that every watcher has seen, and all but the recent ones. */
static unsigned count_old(const struct signal *signal) {
    unsigned seen = signal->watchers->len ? UINT_MAX : 0, count = signal->updates->len;
    for (unsigned i = 0; i < signal->watchers->len; i++)
        seen = MIN(seen, g_array_index(signal->watchers, struct watcher, i).seen);
    return MAX(seen + 1, count - MIN(count, RECENT_UPDATES));
}

/* Of the old updates, keeps the last on each path. Any later wait takes over from all of those. */
static void fold(struct sanitizer *sanitizer, struct signal *signal) {
    unsigned old = count_old(signal), first_kept = old;
    g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
    for (unsigned i = old - 1; i > 0; i--)
        if (g_hash_table_add(paths, path_of(access_at(sanitizer, update_at(signal, i)->access))))
            *update_at(signal, --first_kept) = *update_at(signal, i);

    unsigned dropped = first_kept - 1;
    g_array_remove_range(signal->updates, 1, dropped);
    signal->floor = MAX(signal->floor, old - 1) - dropped;
    signal->fold_at = 2 * signal->updates->len + SHORT_LOG;
    for (unsigned i = 0; i < signal->watchers->len; i++) {
        struct watcher *watcher = &g_array_index(signal->watchers, struct watcher, i);
        watcher->seen = watcher->seen >= old - 1 ? watcher->seen - dropped : 0;
    }
}

static void check_overtaking(struct sanitizer *sanitizer, const struct signal *signal,
                             struct watcher *watcher, struct update update) {
    if (!watcher->exact_wait || (update.known && update.value == watcher->wanted))
        return;
    const struct access *wait = access_at(sanitizer, watcher->exact_wait);
    const struct access *change = access_at(sanitizer, update.access);
    if (!moment_follows(&change->moment, &wait->moment))
        races_report_missed_value(sanitizer, wait, change, signal->word, watcher->wanted);
    watcher->exact_wait = 0;
}

void signal_update(struct sanitizer *sanitizer, struct signal *signal, struct update update) {
    for (unsigned i = 0; i < signal->watchers->len; i++)
        check_overtaking(sanitizer, signal, &g_array_index(signal->watchers, struct watcher, i),
                         update);
    struct update before = signal_latest(signal);
    if (!update.known || (before.known && update.value < before.value))
        signal->floor = signal->updates->len;
    g_array_append_val(signal->updates, update);
    if (signal->updates->len >= signal->fold_at)
        fold(sanitizer, signal);
}

static void see_up_to(struct sanitizer *sanitizer, struct actor *actor, const struct signal *signal,
                      struct watcher *watcher, unsigned last) {
    while (watcher->seen < last) {
        struct access *access = access_at(sanitizer, update_at(signal, ++watcher->seen)->access);
        actor_take_over(actor, access);
        if (is_transfer(access))
            order_witness(sanitizer, actor, access);
    }
}

void signal_look(struct sanitizer *sanitizer, struct actor *actor, struct signal *signal) {
    see_up_to(sanitizer, actor, signal, watcher_of(signal, actor), signal->updates->len - 1);
}

static bool satisfies(const struct update *update, uint32_t wanted, bool exact) {
    return update->known && (exact ? update->value == wanted : update->value >= wanted);
}

void signal_wait(struct sanitizer *sanitizer, struct actor *actor, struct signal *signal,
                 uint32_t wanted, uint32_t exact_wait) {
    struct watcher *watcher = watcher_of(signal, actor);
    unsigned needed = MAX(watcher->seen, signal->floor);
    while (needed < signal->updates->len - 1 &&
           !satisfies(update_at(signal, needed), wanted, exact_wait))
        needed++;
    see_up_to(sanitizer, actor, signal, watcher, needed);
    watcher->exact_wait = exact_wait;
    watcher->wanted = wanted;
}

void signal_explain_miss(struct sanitizer *sanitizer, struct actor *actor, struct signal *signal,
                         uint32_t wanted, uint32_t wait) {
    unsigned seen = watcher_of(signal, actor)->seen;
    for (unsigned i = signal->updates->len - 1; i > seen + 1; i--) {
        const struct access *change = access_at(sanitizer, update_at(signal, i)->access);
        if (satisfies(update_at(signal, i - 1), wanted, true)) {
            if (!clock_follows(&actor->clock, &change->moment))
                races_report_missed_value(sanitizer, access_at(sanitizer, wait), change,
                                          signal->word, wanted);
            return;
        }
    }
}
