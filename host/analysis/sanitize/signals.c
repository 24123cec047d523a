#include "host/analysis/sanitize/signals.h"

#include "host/analysis/sanitize/deferred.h"
#include "host/analysis/sanitize/fetched.h"
#include "host/analysis/sanitize/history.h"
#include "host/analysis/sanitize/signal_log.h"
#include "host/analysis/sanitize/unwritten.h"
#include "host/launch/guest.h"

/* A read of DRAM may take in the whole of an aligned page for the sake of one flag. */
enum { DRAM_FLAG_BYTES = 64 };
/* Most stores and small packets are of data, so each node has only so many kept as updates. */
enum { MOST_DOUBTFUL_UPDATES = 1024 };

struct signal_list LIST_OF(struct signal *);

struct signals {
    struct signal_list by_node[NODE_COUNT]; /* owned, and sorted by address */
    GHashTable *candidates;                 /* a core and an address -> a signal, which it owns */
    GHashTable *in_flight;                  /* an agent and a serial -> that transfer's access */
    unsigned doubtful_updates[NODE_COUNT];
};

/* The position of the first signal that ends after the address. */
static unsigned position_of(const struct signal_list *signals, uint32_t address) {
    unsigned low = 0, high = signals->count;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        const struct signal *signal = signals->items[middle];
        if (signal->word.address + WORD_BYTES <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The first signal that shares a byte with the range, or NULL. */
static struct signal *first_within(const struct signals *signals, struct range range) {
    if (range.node >= NODE_COUNT)
        return NULL;
    const struct signal_list *all = &signals->by_node[range.node];
    unsigned position = position_of(all, range.address);
    struct signal *signal = position < all->count ? all->items[position] : NULL;
    return signal && signal->word.address < range.address + range.size ? signal : NULL;
}

static struct signal *next_within(const struct signals *signals, struct range range,
                                  const struct signal *signal) {
    uint32_t done = signal->word.address + WORD_BYTES - range.address;
    return done < range.size ? first_within(signals, range_after(range, done)) : NULL;
}

static struct range word_at(unsigned core, uint32_t address) {
    return (struct range){core, address - address % WORD_BYTES, WORD_BYTES};
}

static struct signal *add_signal(struct signals *signals, struct signal *signal) {
    struct signal_list *all = &signals->by_node[signal->word.node];
    list_insert(all, position_of(all, signal->word.address), signal);
    return signal;
}

/* What the case or an earlier launch left in the word. A debugger's guest changes as it runs. */
static struct signal_update value_at_launch(const struct sanitizer *sanitizer, struct range word) {
    struct signal_update initial = {.known =
                                        node_is_core(word.node) && !sanitizer->request->debugger};
    if (initial.known)
        memcpy(&initial.value,
               guest_at(sanitizer->guest, guest_l1(sanitizer->map->chip, word.node) + word.address),
               WORD_BYTES);
    return initial;
}

static void add_semaphores(const struct sanitizer *sanitizer, struct signals *signals,
                           unsigned core) {
    FOR_EACH (region, sanitizer->map->regions[core]) {
        if (!region_is_semaphore(&region))
            continue;
        const struct range word = word_at(core, region.start);
        const struct signal_update initial =
            region.kind == REGION_SEMAPHORE
                ? (struct signal_update){.value = region.semaphore->initial_value, .known = true}
                : value_at_launch(sanitizer, word);
        add_signal(signals, signal_new(word, initial))->declared = true;
    }
}

struct signals *signals_new(const struct sanitizer *sanitizer) {
    struct signals *signals = g_new0(struct signals, 1);
    signals->candidates = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)signal_free);
    signals->in_flight = g_hash_table_new(NULL, NULL);
    for (unsigned core = 0; core < CRADLE_MAX_CORES; core++)
        add_semaphores(sanitizer, signals, core);
    return signals;
}

void signals_free(struct signals *signals) {
    for (unsigned node = 0; node < NODE_COUNT; node++)
        list_clear_with(&signals->by_node[node], signal_free);
    g_hash_table_unref(signals->candidates);
    g_hash_table_unref(signals->in_flight);
    g_free(signals);
}

static const struct history *history_of(const struct sanitizer *sanitizer, struct range word) {
    const struct history *history;
    history_run(sanitizer, word, &history);
    return history;
}

/* The writes of this launch that the word's bytes remember, oldest first. */
struct word_writers {
    uint32_t accesses[WORD_BYTES];
    unsigned count;
};

static struct word_writers writers_of(const struct sanitizer *sanitizer, struct range word) {
    struct word_writers writers = {0};
    for (uint32_t size; word.size > 0; word = range_after(word, size)) {
        const struct history *history;
        size = history_run(sanitizer, word, &history);
        const struct access *writer = access_at(sanitizer, history->writer);
        if (!history->writer || writer->call_site->map != sanitizer->map)
            continue;
        unsigned at = writers.count++;
        for (; at > 0 && access_at(sanitizer, writers.accesses[at - 1])->event > writer->event;
             at--)
            writers.accesses[at] = writers.accesses[at - 1];
        writers.accesses[at] = history->writer;
    }
    return writers;
}

/* Starts from the word's last writes in this launch, and from its value if that is all of them. */
static struct signal *start_signal(struct sanitizer *sanitizer, struct range word) {
    const struct word_writers writers = writers_of(sanitizer, word);
    bool from_launch = writers.count == 0 || access_at(sanitizer, writers.accesses[0])->is_first;
    struct signal *signal = signal_new(word, from_launch ? value_at_launch(sanitizer, word)
                                                         : (struct signal_update){0});
    for (unsigned i = 0; i < writers.count; i++) {
        const struct access *writer = access_at(sanitizer, writers.accesses[i]);
        if (writer->moment.snapshot && writers.accesses[i] != signal_latest(signal).access)
            signal_add_update(sanitizer, signal,
                              (struct signal_update){writers.accesses[i], writer->from,
                                                     .known = writer->tells_word});
    }
    return signal;
}

static void *word_key(struct range word) {
    return GSIZE_TO_POINTER((gsize)word.address * NODE_COUNT + word.node);
}

/* It is no candidate any more once something else has written the word. */
static bool is_current(const struct sanitizer *sanitizer, const struct signal *candidate) {
    if (!candidate)
        return false;
    const struct word_writers writers = writers_of(sanitizer, candidate->word);
    return writers.count > 0 && writers.accesses[writers.count - 1] == candidate->last_issued;
}

static struct signal *signal_at(struct sanitizer *sanitizer, struct range word) {
    struct signals *signals = sanitizer->signals;
    struct signal *signal = first_within(signals, word);
    if (signal)
        return signal;
    deferred_on_use(sanitizer, word); /* waits and polls do not go through the histories */
    signal = g_hash_table_lookup(signals->candidates, word_key(word));
    if (is_current(sanitizer, signal)) {
        g_hash_table_steal(signals->candidates, word_key(word));
        return add_signal(signals, signal);
    }
    g_hash_table_remove(signals->candidates, word_key(word));
    return add_signal(signals, start_signal(sanitizer, word));
}

static bool is_one_word_of_l1(struct range range) {
    return node_is_core(range.node) && range.size == WORD_BYTES && range.address % WORD_BYTES == 0;
}

static bool may_hold_flag(struct range range) {
    return range.size <= (node_is_core(range.node) ? CRADLE_SEMAPHORE_STRIDE : DRAM_FLAG_BYTES);
}

/* Counts it. */
static bool may_keep_doubtful(struct signals *signals, unsigned node) {
    bool has_room = signals->doubtful_updates[node] < MOST_DOUBTFUL_UPDATES;
    signals->doubtful_updates[node] += has_room;
    return has_room;
}

static struct signal *add_candidate(struct sanitizer *sanitizer, struct range word, uint32_t write,
                                    bool afresh) {
    GHashTable *candidates = sanitizer->signals->candidates;
    struct signal *candidate = g_hash_table_lookup(candidates, word_key(word));
    if (afresh || !is_current(sanitizer, candidate)) {
        candidate = start_signal(sanitizer, word);
        g_hash_table_insert(candidates, word_key(word), candidate);
    }
    candidate->last_issued = write;
    return candidate;
}

/* A RISC may load a count to raise it. Any other use shows that the bytes are data. */
static bool was_used_as_data(const struct sanitizer *sanitizer, const struct history *history,
                             const struct thread_state *thread) {
    const struct access *use = access_at(sanitizer, history->latest);
    return history->latest &&
           (use->action != ACTION_LOAD || use->moment.agent != thread->clock.agent);
}

/* One store needs no candidate, since its bytes remember it. */
void signals_store_candidate(struct sanitizer *sanitizer, struct thread_state *thread,
                             struct range range, uint32_t access, uint32_t word) {
    const struct range whole = word_at(range.node, range.address);
    struct access *store = access_at(sanitizer, access);
    store->from = word;
    store->tells_word = true;
    store->is_first = writers_of(sanitizer, whole).count == 0;
    thread_end_interval(thread);
    const struct history *history = history_of(sanitizer, range);
    const struct access *last = access_at(sanitizer, history->writer);
    if (!last->tells_word || last->call_site->map != sanitizer->map ||
        was_used_as_data(sanitizer, history, thread) ||
        !may_keep_doubtful(sanitizer->signals, range.node))
        return;
    signal_add_update(sanitizer, add_candidate(sanitizer, whole, access, false),
                      (struct signal_update){access, word, .known = true});
}

void signals_add_word(struct sanitizer *sanitizer, struct range range) {
    signal_at(sanitizer, word_at(range.node, range.address));
}

bool signals_within(const struct sanitizer *sanitizer, struct range range) {
    return first_within(sanitizer->signals, range) != NULL;
}

bool signals_hide_order(const struct sanitizer *sanitizer, struct range range,
                        const struct access *access, enum effect effect) {
    const struct signal *signal = first_within(sanitizer->signals, range);
    if (!signal || signal->varies || signal->word.address != range.address ||
        range.size != WORD_BYTES)
        return false;
    /* Only a read that follows a write is sure not to see the initial value. */
    return effect == EFFECT_WRITES ||
           (effect == EFFECT_READS && signal->setter == access->moment.agent + 1U &&
            signal->set_at < access->start);
}

static void set(struct sanitizer *sanitizer, struct thread_state *thread,
                const struct call_site *call_site, struct signal *signal, uint32_t value) {
    uint32_t access = thread_new_access(sanitizer, thread, call_site, ACTION_SEMAPHORE_SET);
    thread_release(thread, access_at(sanitizer, access), 0);
    if (!signal->setter) {
        signal->setter = thread->clock.agent + 1U;
        signal->set_at = access_at(sanitizer, access)->start;
    }
    struct signal_update before = signal_latest(signal);
    if (before.known && before.value == value)
        history_rewrite(sanitizer, signal->word, access);
    else
        history_write(sanitizer, signal->word, access);
    signal_add_update(sanitizer, signal, (struct signal_update){access, value, true, 0});
}

void signals_on_call(struct sanitizer *sanitizer, struct thread_state *thread,
                     const struct semaphore_event *event) {
    if (event->address >= sanitizer->map->chip->board->l1_bytes)
        return;
    const struct call_site *call_site = thread_call_site(sanitizer, thread, event->event.site);
    struct signal *signal = signal_at(sanitizer, word_at(thread->agent->core, event->address));
    if (event->call == CRADLE_CALL_SEMAPHORE_SET) {
        set(sanitizer, thread, call_site, signal, event->value);
        return;
    }
    thread_drain_stores(thread);
    fetched_use(sanitizer, thread, signal->word);
    unwritten_check_load(sanitizer, call_site, signal->word);
    uint32_t exact_wait =
        event->call == CRADLE_CALL_SEMAPHORE_WAIT
            ? thread_new_access(sanitizer, thread, call_site, ACTION_SEMAPHORE_WAIT)
            : 0;
    signal_wait(sanitizer, thread, signal, call_site, event->value, exact_wait);
}

void signals_on_stuck(struct sanitizer *sanitizer, struct thread_state *thread,
                      const struct fault_event *fault) {
    uint32_t address = fault->detail[0], wanted = fault->detail[1];
    struct signal *signal = first_within(sanitizer->signals, word_at(thread->agent->core, address));
    if (!signal || fault->detail[2] != CRADLE_CALL_SEMAPHORE_WAIT)
        return;
    const struct call_site *call_site = thread_call_site(sanitizer, thread, fault->event.site);
    uint32_t wait = thread_new_access(sanitizer, thread, call_site, ACTION_SEMAPHORE_WAIT);
    signal_report_miss(sanitizer, thread, signal, wanted, wait);
}

void signals_spin(struct sanitizer *sanitizer, struct thread_state *thread, uint32_t address,
                  const struct signal_test *test) {
    struct signal *signal = signal_at(sanitizer, word_at(thread->agent->core, address));
    signal_wait_until(sanitizer, thread, signal, signal_version(signal), test);
}

/* An atomic load is a load like any other in the machine code. */
static bool was_set_atomically(const struct sanitizer *sanitizer, const struct signal *signal) {
    return access_at(sanitizer, signal_latest(signal).access)->action == ACTION_ATOMIC;
}

bool signals_poll(struct sanitizer *sanitizer, struct thread_state *thread, uint32_t address,
                  enum read_use use) {
    struct range word = word_at(thread->agent->core, address);
    struct signal *signal =
        use == READ_SPINS ? signal_at(sanitizer, word) : first_within(sanitizer->signals, word);
    /* A semaphore that nobody waits on, and whose value is used as data, is a mailbox. */
    if (!signal || (use == READ_DATA && !(signal->declared && signal->readers.count) &&
                    !was_set_atomically(sanitizer, signal)))
        return false;
    if (use != READ_IDLE_TEST)
        signal_read(sanitizer, thread, signal, signal_version(signal));
    return true;
}

void signals_store(struct sanitizer *sanitizer, struct thread_state *thread, struct range range,
                   uint32_t access, const uint32_t *word) {
    thread_release(thread, access_at(sanitizer, access), 0);
    for (struct signal *signal = first_within(sanitizer->signals, range); signal;
         signal = next_within(sanitizer->signals, range, signal)) {
        bool known = word && signal->word.address <= range.address;
        signal_add_update(sanitizer, signal,
                          (struct signal_update){access, known ? *word : 0, .known = known});
    }
}

bool signals_poll_remotely(struct sanitizer *sanitizer, struct call_site *call_site,
                           const struct access *transfer) {
    struct range source = access_source(transfer);
    if (transfer->action != ACTION_READ || !may_hold_flag(source))
        return false;
    const struct signal *signal = first_within(sanitizer->signals, source);
    if (signal && signal->declared)
        return true;
    if (!call_site_repeats_read(&sanitizer->call_sites, call_site))
        return false;
    for (uint32_t offset = 0; offset < source.size; offset += WORD_BYTES)
        signals_add_word(sanitizer, range_after(source, offset));
    return true;
}

static void *flight_key(const struct thread_state *thread, uint32_t serial) {
    return GSIZE_TO_POINTER((gsize)serial << 15 | thread->clock.agent);
}

static void aim_at_candidate(struct sanitizer *sanitizer, struct range range, uint32_t transfer) {
    if (is_one_word_of_l1(range) || (range.address % WORD_BYTES == 0 && range.size >= WORD_BYTES &&
                                     may_keep_doubtful(sanitizer->signals, range.node)))
        add_candidate(sanitizer, word_at(range.node, range.address), transfer,
                      history_of(sanitizer, range)->latest);
    else
        g_hash_table_remove(sanitizer->signals->candidates, word_key(range));
}

void signals_issue(struct sanitizer *sanitizer, struct thread_state *thread, uint32_t first,
                   uint32_t number, uint32_t serial) {
    struct access *access = access_at(sanitizer, number);
    if (access->action == ACTION_READ && !access->polls)
        return;
    g_hash_table_insert(sanitizer->signals->in_flight, flight_key(thread, serial),
                        GUINT_TO_POINTER(first));
    if (access->polls) {
        list_add(&thread->polling_reads, serial);
        return;
    }
    struct range destination = access_destination(access);
    access->moment = clock_moment(&thread->clock);
    if (access->action == ACTION_INCREMENT)
        signals_add_word(sanitizer, destination);
    bool is_signal = signals_within(sanitizer, destination);
    if (is_signal || is_one_word_of_l1(destination))
        thread_release(thread, access, 0);
    if (!is_signal && may_hold_flag(destination))
        aim_at_candidate(sanitizer, destination, number);
}

/* The log gives the first word of one destination, which holds for all of a multicast write's. */
static void land_on(struct sanitizer *sanitizer, struct signal *signal, uint32_t number,
                    uint32_t value, bool multicast) {
    const struct access *access = access_at(sanitizer, number);
    struct signal_update update = {number, value, signal->word.address == access->to, 0};
    if (multicast && access->action == ACTION_INCREMENT) {
        struct signal_update before = signal_latest(signal);
        update = (struct signal_update){number, before.value + access->from, before.known, 0};
    }
    signal_add_update(sanitizer, signal, update);
}

static void land_one(struct sanitizer *sanitizer, struct thread_state *thread,
                     const struct land_event *land) {
    struct signals *signals = sanitizer->signals;
    void *found;
    if (!g_hash_table_steal_extended(signals->in_flight, flight_key(thread, land->serial), NULL,
                                     &found))
        return;
    uint32_t number = GPOINTER_TO_UINT(found);
    const struct access *first = access_at(sanitizer, number);
    if (first->polls) {
        struct word_list *reads = &thread->polling_reads;
        reads->count -= reads->count > 0 && reads->items[reads->count - 1] == land->serial;
        struct range range = access_source(first);
        for (struct signal *signal = first_within(signals, range); signal;
             signal = next_within(signals, range, signal))
            fetched_add(sanitizer, number, signal);
        return;
    }
    for (; number; number = access_at(sanitizer, number)->sibling) {
        struct range range = access_destination(access_at(sanitizer, number));
        struct signal *candidate =
            may_hold_flag(range) ? g_hash_table_lookup(signals->candidates, word_key(range)) : NULL;
        if (candidate)
            land_on(sanitizer, candidate, number, land->value, first->sibling);
        for (struct signal *signal = first_within(signals, range); signal;
             signal = next_within(signals, range, signal))
            land_on(sanitizer, signal, number, land->value, first->sibling);
    }
}

void signals_on_land(struct sanitizer *sanitizer, struct thread_state *thread,
                     const struct land_event *land) {
    if (land->serial != EVERY_READ) {
        land_one(sanitizer, thread, land);
        return;
    }
    AUTO_LIST struct word_list reads = thread->polling_reads;
    thread->polling_reads = (struct word_list){0};
    FOR_EACH (serial, reads)
        land_one(sanitizer, thread, &(struct land_event){.serial = serial});
}

static void collect_signal(struct sanitizer *sanitizer, const struct signal *signal,
                           void (*keep)(struct sanitizer *sanitizer, uint32_t access)) {
    keep(sanitizer, signal->last_issued);
    FOR_EACH (update, signal->updates)
        keep(sanitizer, update.access);
    FOR_EACH (reader, signal->readers)
        keep(sanitizer, reader.exact_wait);
}

void signals_collect(struct sanitizer *sanitizer,
                     void (*keep)(struct sanitizer *sanitizer, uint32_t access)) {
    const struct signals *signals = sanitizer->signals;
    for (unsigned node = 0; node < NODE_COUNT; node++)
        FOR_EACH (signal, signals->by_node[node])
            collect_signal(sanitizer, signal, keep);

    GHashTableIter candidates;
    struct signal *candidate;
    g_hash_table_iter_init(&candidates, signals->candidates);
    while (g_hash_table_iter_next(&candidates, NULL, (void **)&candidate))
        collect_signal(sanitizer, candidate, keep);

    GHashTableIter flights;
    void *access;
    g_hash_table_iter_init(&flights, signals->in_flight);
    while (g_hash_table_iter_next(&flights, NULL, &access))
        keep(sanitizer, GPOINTER_TO_UINT(access));
}
