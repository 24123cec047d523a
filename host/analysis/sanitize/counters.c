#include "host/analysis/sanitize/counters.h"

struct increment {
    uint32_t access;
    uint32_t total; /* of its path, up to and with this one */
};

struct increment_list LIST_OF(struct increment);

/* Increments that land in order. Each knows all that the one before it knew. */
struct increment_path {
    void *key;
    struct increment_list increments;
};

struct counter_wait {
    uint32_t time;
    uint32_t needed;
    const struct call_site *call_site;
};

struct counter_wait_list LIST_OF(struct counter_wait);

/* Both `time` and `needed` rise along its waits. */
struct counter_waiter {
    unsigned agent;
    struct counter_wait_list waits;
};

/* Two accesses that only a wait orders. They are copies, since the collector may take them. */
struct dependence {
    struct access earlier;
    struct access later;
    struct race race;
    struct counter_wait wait;
    int64_t margin; /* by how much the increments that do not follow `earlier` fall short */
};

struct increment_path_list LIST_OF(struct increment_path);
struct counter_waiter_list LIST_OF(struct counter_waiter);
struct dependence_list LIST_OF(struct dependence);

struct counter {
    struct range word;
    uint32_t initial;
    uint32_t value;
    struct increment_path_list paths;
    struct counter_waiter_list waiters;
    struct dependence_list dependences; /* for each earlier agent, the one with the least margin */
};

struct counters {
    GHashTable *by_number;
    uint32_t last_number;
};

static void counter_free(void *pointer) {
    struct counter *counter = pointer;
    FOR_EACH (path, counter->paths)
        list_clear(&path.increments);
    FOR_EACH (waiter, counter->waiters)
        list_clear(&waiter.waits);
    list_clear(&counter->paths);
    list_clear(&counter->waiters);
    list_clear(&counter->dependences);
    g_free(counter);
}

struct counters *counters_new(void) {
    struct counters *counters = g_new0(struct counters, 1);
    counters->by_number = g_hash_table_new_full(NULL, NULL, NULL, counter_free);
    return counters;
}

void counters_free(struct counters *counters) {
    g_hash_table_unref(counters->by_number);
    g_free(counters);
}

static struct counter *counter_at(const struct sanitizer *sanitizer, uint32_t number) {
    return g_hash_table_lookup(sanitizer->counters->by_number, GUINT_TO_POINTER(number));
}

uint32_t counter_open(struct sanitizer *sanitizer, struct range word, uint32_t value) {
    struct counters *counters = sanitizer->counters;
    struct counter *counter = g_new(struct counter, 1);
    *counter = (struct counter){.word = word, .initial = value, .value = value};
    g_hash_table_insert(counters->by_number, GUINT_TO_POINTER(++counters->last_number), counter);
    return counters->last_number;
}

/* It stays if a wait left some senders out, since the access that depends on it may still come. */
void counter_close(struct sanitizer *sanitizer, uint32_t number) {
    const struct counter *counter = counter_at(sanitizer, number);
    FOR_EACH (waiter, counter->waiters)
        if (counter->paths.count > 1 && waiter.waits.items[0].needed < counter->value)
            return;
    g_hash_table_remove(sanitizer->counters->by_number, GUINT_TO_POINTER(number));
}

static struct increment_list *path_of(struct counter *counter, const struct access *increment) {
    struct increment_path_list *paths = &counter->paths;
    void *key = access_sender_key(increment);
    for (unsigned i = 0; i < paths->count; i++)
        if (paths->items[i].key == key)
            return &paths->items[i].increments;
    list_add(paths, (struct increment_path){.key = key});
    return &paths->items[paths->count - 1].increments;
}

static uint32_t total_of_first(const struct increment_list *increments, unsigned count) {
    return count ? increments->items[count - 1].total : 0;
}

static bool follows(const struct access *increment, const struct access *earlier) {
    return moment_follows(&increment->moment,
                          &(struct moment){earlier->moment.agent, earlier->start, NULL});
}

static void report(struct sanitizer *sanitizer, const struct counter *counter,
                   struct dependence *dependence, const struct access *other_increment) {
    dependence->race.earlier = &dependence->earlier;
    dependence->race.later = &dependence->later;
    races_report_shared_counter(sanitizer, &dependence->race,
                                &(struct early_wait){dependence->wait.call_site, counter->word,
                                                     dependence->wait.needed, other_increment});
}

void counter_add(struct sanitizer *sanitizer, uint32_t number, uint32_t increment) {
    struct counter *counter = counter_at(sanitizer, number);
    const struct access *access = access_at(sanitizer, increment);
    struct increment_list *path = path_of(counter, access);
    list_add(path, (struct increment){increment, total_of_first(path, path->count) + access->from});
    counter->value += access->from;

    for (unsigned i = counter->dependences.count; i-- > 0;) {
        struct dependence *dependence = &counter->dependences.items[i];
        if (follows(access, &dependence->earlier) || (dependence->margin -= access->from) > 0)
            continue;
        report(sanitizer, counter, dependence, access);
        list_remove(&counter->dependences, i);
    }
}

void counter_note_wait(struct sanitizer *sanitizer, uint32_t number, struct thread_state *thread,
                       const struct call_site *call_site, uint32_t needed) {
    struct counter_waiter_list *waiters = &counter_at(sanitizer, number)->waiters;
    unsigned position = 0;
    while (position < waiters->count && waiters->items[position].agent != thread->clock.agent)
        position++;
    if (position == waiters->count)
        list_add(waiters, (struct counter_waiter){.agent = thread->clock.agent});
    struct counter_wait_list *waits = &waiters->items[position].waits;
    if (waits->count == 0 || waits->items[waits->count - 1].needed < needed)
        list_add(waits, (struct counter_wait){clock_tick(&thread->clock), needed, call_site});
}

/* Of the waits that are ordered before the clock's present, the one that needed most. */
static struct counter_wait strongest_wait(const struct counter *counter,
                                          const struct clock *clock) {
    struct counter_wait strongest = {0};
    FOR_EACH (waiter, counter->waiters) {
        unsigned low = 0, high = waiter.waits.count;
        while (low < high) {
            unsigned middle = low + (high - low) / 2;
            if (waiter.waits.items[middle].time <= clock->times[waiter.agent])
                low = middle + 1;
            else
                high = middle;
        }
        if (low > 0 && waiter.waits.items[low - 1].needed >= strongest.needed)
            strongest = waiter.waits.items[low - 1];
    }
    return strongest;
}

static unsigned count_not_following(const struct sanitizer *sanitizer,
                                    const struct increment_list *increments,
                                    const struct access *earlier) {
    unsigned low = 0, high = increments->count;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (follows(access_at(sanitizer, increments->items[middle].access), earlier))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* What the counter can reach with no increment that follows `earlier`, and the last that helps. */
static int64_t value_without(const struct sanitizer *sanitizer, const struct counter *counter,
                             const struct access *earlier, const struct access **last) {
    int64_t value = counter->initial;
    FOR_EACH (path, counter->paths) {
        unsigned count = count_not_following(sanitizer, &path.increments, earlier);
        if (count == 0)
            continue;
        value += total_of_first(&path.increments, count);
        const struct access *access = access_at(sanitizer, path.increments.items[count - 1].access);
        if (!*last || access->event > (*last)->event)
            *last = access;
    }
    return value;
}

static struct dependence *dependence_on(const struct counter *counter, unsigned agent) {
    for (unsigned i = 0; i < counter->dependences.count; i++)
        if (counter->dependences.items[i].earlier.moment.agent == agent)
            return &counter->dependences.items[i];
    return NULL;
}

void counter_check(struct sanitizer *sanitizer, uint32_t number, const struct race *race) {
    struct counter *counter = counter_at(sanitizer, number);
    if (!counter)
        return;
    const struct access *earlier = race->earlier, *other = NULL;
    struct counter_wait wait =
        strongest_wait(counter, &sanitizer->threads[race->later->moment.agent].clock);
    struct dependence *known = dependence_on(counter, earlier->moment.agent);
    if (!wait.call_site ||
        (known && known->earlier.start >= earlier->start && known->wait.needed <= wait.needed))
        return;

    int64_t margin = wait.needed - value_without(sanitizer, counter, earlier, &other);
    struct dependence dependence = {*earlier, *race->later, *race, wait, margin};
    if (margin <= 0 && other)
        report(sanitizer, counter, &dependence, other);
    else if (!known)
        list_add(&counter->dependences, dependence);
    else if (margin <= known->margin)
        *known = dependence;
}

void counters_collect(struct sanitizer *sanitizer,
                      void (*keep)(struct sanitizer *sanitizer, uint32_t access)) {
    GHashTableIter counters;
    struct counter *counter;
    g_hash_table_iter_init(&counters, sanitizer->counters->by_number);
    while (g_hash_table_iter_next(&counters, NULL, (void **)&counter))
        FOR_EACH (path, counter->paths)
            FOR_EACH (increment, path.increments)
                keep(sanitizer, increment.access);
}
