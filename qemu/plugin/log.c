#include "qemu/plugin/log.h"

#include <glib.h>
#include <stdio.h>
#include <unistd.h>

#include "host/base/list.h"

enum {
    /* Past this many runs with no entry into the engine, an access that repeats is dropped. */
    LONG_LOG = 1 << 20,
    /* Past this many with no transfer between, look-ups in tables are logged more coarsely. */
    DENSE_LOG = 128,
    MOST_FLAG_RUNS = 4096, /* past these, it is a sum that a loop keeps in L1 */
    STRUCTURE_GAP_BYTES = 64,
};

struct run {
    struct access_event event;
    uint32_t head;
    uint32_t last; /* the address of its last access */
};

struct l1_access {
    enum access_form form;
    uint32_t address;
    unsigned size;
    uint32_t detail;
};

/* Runs are numbered from 1 through the whole launch. */
static struct run_list LIST_OF(struct run) runs;
static uint64_t first_run = 1; /* the number of runs.items[0] */
static uint64_t first_open;    /* earlier runs are ahead of a transfer */
static unsigned handed_over;
static uint32_t open_head;
static uint64_t last_copy_out;
static GHashTable *logged; /* in a long log: each instruction with each of its addresses */

/* For each byte of L1, the low bits of the number of the last run that loaded it, and stored it. */
static uint32_t *loaded_by, *stored_by;

/* What log_end_launch() needs, out of a stray store's reach. */
static struct plugin_mailbox mailbox_at_boot;
static char event_path[PATH_BYTES];

void log_open(uint32_t l1_bytes) {
    loaded_by = g_new0(uint32_t, l1_bytes);
    stored_by = g_new0(uint32_t, l1_bytes);
    mailbox_at_boot = launch->mailbox;
    memcpy(event_path, launch->event_path, sizeof event_path);
}

static void close_runs(const struct watched_risc *risc) {
    if (!launch->mailbox.pending_at) {
        first_run += runs.count;
        runs.count = handed_over = 0;
        g_clear_pointer(&logged, g_hash_table_unref);
    }
    first_open = first_run + runs.count;
    open_head = *risc->head;
}

/* The run of that number, if accesses may still join it. */
static inline struct run *open_run(const struct watched_risc *risc, uint64_t number) {
    if (G_UNLIKELY(*risc->head != open_head || !launch->mailbox.pending_at))
        close_runs(risc);
    return number >= first_open ? &runs.items[number - first_run] : NULL;
}

static uint64_t add_run(const struct watched_risc *risc, enum event_type type, uint32_t pc,
                        struct access_event event) {
    open_run(risc, 0);
    event.event = (struct event){type, risc->number, sizeof event / sizeof(uint32_t), pc};
    list_add(&runs, (struct run){event, open_head, event.address});
    launch->mailbox.pending_at = runs.items[0].head;
    return first_run + runs.count - 1;
}

static uint64_t add_access(const struct watched_risc *risc, const struct site *site,
                           enum access_form form, uint32_t address, uint32_t detail) {
    const struct access_event event = {
        .address = address, .count = 1, .detail = detail, .size = site->size, .form = form};
    return add_run(risc, EVENT_ACCESS, site->pc, event);
}

static bool is_repeat_in_long_log(const struct site *site, uint32_t address) {
    if (G_LIKELY(runs.count < LONG_LOG))
        return false;
    logged = logged ?: g_hash_table_new(NULL, NULL);
    return !g_hash_table_add(logged, GSIZE_TO_POINTER((gsize)address * G_MAXINT32 + site->pc));
}

void log_single(const struct watched_risc *risc, const struct site *site, enum access_form form,
                uint32_t address, uint32_t detail) {
    open_run(risc, 0);
    if (!is_repeat_in_long_log(site, address))
        add_access(risc, site, form, address, detail);
}

static inline bool any_later(const uint32_t *marks, unsigned size, uint64_t run) {
    bool later = false;
    for (unsigned i = 0; i < size; i++)
        later |= marks[i] > (uint32_t)run;
    return later;
}

/* A copy's source is read as of its run's start, so not even that run may have stored there. */
static inline bool keeps_order(uint64_t run, struct l1_access access) {
    return !any_later(&stored_by[access.address], access.size, run) &&
           (access.form == FORM_LOAD || !any_later(&loaded_by[access.address], access.size, run)) &&
           (access.form != FORM_COPY ||
            !any_later(&stored_by[access.detail], access.size, run - 1));
}

/* A debugger looks for one access, so there only repeats are merged. */
static inline bool extend(struct run *run, struct l1_access access) {
    struct access_event *event = &run->event;
    int32_t stride = (int32_t)(access.address - run->last);
    if (access.form != event->form ||
        (access.form == FORM_COPY &&
         access.detail - access.address != event->detail - event->address))
        return false;
    if (stride != 0) {
        if (event->count > 1 ? stride != event->stride : launch->flags & LAUNCH_PRECISE)
            return false;
        event->stride = stride;
        event->count++;
        run->last = access.address;
    }
    if (access.form == FORM_STORE)
        event->detail = access.detail;
    return true;
}

/* Never-written bytes hold poison, or outside the program's buffers 0. */
static inline bool is_surely_written(const uint8_t *bytes, unsigned size) {
    unsigned any = 0, poison = 0;
    for (unsigned i = 0; i < size; i++) {
        any |= bytes[i];
        poison |= bytes[i] == (uint8_t)CRADLE_POISON || bytes[i] == (uint8_t)(CRADLE_POISON >> 8);
    }
    return any && !poison;
}

static inline bool is_dense(void) {
    return first_run + runs.count - first_open > DENSE_LOG && !(launch->flags & LAUNCH_PRECISE);
}

/* Another instruction has loaded those bytes since they last changed: any race shows there. */
static inline bool load_adds_nothing(const struct watched_risc *risc, struct l1_access load) {
    bool loaded = true;
    for (size_t i = load.address; i < (size_t)load.address + load.size; i++)
        loaded &= loaded_by[i] >= (uint32_t)first_open && loaded_by[i] > stored_by[i];
    return loaded && is_surely_written(risc->l1 + load.address, load.size);
}

static inline void mark(uint32_t *marks, unsigned size, uint64_t run) {
    for (unsigned i = 0; i < size; i++)
        marks[i] = MAX(marks[i], (uint32_t)run);
}

/* Whether a load goes on at the same stride, or a copy at the same distance. */
static inline bool keeps_step(struct site *site, uint32_t step) {
    bool same = step == site->step;
    site->step = step;
    return same;
}

/*
 * A flag orders accesses to other bytes too, so none may be merged across one. It may be a
 * semaphore, or a word that one instruction stores one value to after another.
 */
static inline bool may_be_flag(const struct watched_risc *risc, struct site *site,
                               struct l1_access access) {
    bool counts = false;
    if (access.form == FORM_STORE) {
        counts = site->address == access.address && site->word != access.detail;
        site->address = access.address;
        site->word = access.detail;
    }
    bool is_semaphore =
        access.address - risc->semaphores < CRADLE_SEMAPHORES * CRADLE_SEMAPHORE_STRIDE;
    return (counts || is_semaphore) && runs.count < MOST_FLAG_RUNS;
}

/* A copy for each size, so that the loops over bytes are unrolled. */
static inline __attribute__((always_inline)) void
log_sized(const struct watched_risc *risc, struct site *site, struct l1_access access) {
    struct run *run = open_run(risc, site->run);
    if (G_UNLIKELY(may_be_flag(risc, site, access))) {
        close_runs(risc);
        site->run = add_access(risc, site, access.form, access.address, access.detail);
        close_runs(risc);
        return;
    }
    if (access.form == FORM_LOAD) {
        bool regular = keeps_step(site, access.address - site->address);
        site->address = access.address;
        if (!regular && is_dense() && load_adds_nothing(risc, access))
            return;
    } else if (access.form == FORM_COPY && !keeps_step(site, access.detail - access.address) &&
               is_dense() && is_surely_written(risc->l1 + access.address, access.size)) {
        access.form = FORM_STORE;
        access.detail = watched_word(risc, access.address);
    }
    if (!run || site->calls != risc->call_chain || !keeps_order(site->run, access) ||
        !extend(run, access)) {
        if (is_repeat_in_long_log(site, access.address))
            return;
        site->run = add_access(risc, site, access.form, access.address, access.detail);
        site->calls = risc->call_chain;
    }
    mark(&(access.form == FORM_LOAD ? loaded_by : stored_by)[access.address], access.size,
         site->run);
}

void log_access(const struct watched_risc *risc, struct site *site, enum access_form form,
                uint32_t address, uint32_t detail) {
    if (site->size == 4)
        log_sized(risc, site, (struct l1_access){form, address, 4, detail});
    else if (site->size == 2)
        log_sized(risc, site, (struct l1_access){form, address, 2, detail});
    else
        log_sized(risc, site, (struct l1_access){form, address, 1, detail});
}

void log_copy_out(const struct watched_risc *risc, const struct site *site, uint32_t address,
                  uint32_t from) {
    struct run *run = open_run(risc, last_copy_out);
    struct access_event *copy = run ? &run->event : NULL;
    if (copy && from - address == copy->detail - copy->address &&
        from + STRUCTURE_GAP_BYTES - copy->detail <= copy->count + 2 * STRUCTURE_GAP_BYTES) {
        uint32_t end = MAX(copy->detail + copy->count, from + site->size);
        copy->address = MIN(copy->address, address);
        copy->detail = MIN(copy->detail, from);
        copy->count = end - copy->detail;
    } else if (!is_repeat_in_long_log(site, from)) {
        const struct access_event bytes = {.address = address,
                                           .count = site->size,
                                           .stride = 1,
                                           .detail = from,
                                           .size = 1,
                                           .form = FORM_COPY_OUT};
        last_copy_out = add_run(risc, EVENT_ACCESS, site->pc, bytes);
    }
}

void log_enter(const struct watched_risc *risc, uint32_t pc) {
    add_run(risc, EVENT_ENTER, pc, (struct access_event){0});
}

/* A call in which nothing was logged leaves no trace. */
void log_leave(const struct watched_risc *risc, uint32_t pc) {
    const struct run *last = open_run(risc, first_run + runs.count - 1);
    if (!last || !launch->mailbox.pending_at || last->event.event.type != EVENT_ENTER)
        add_run(risc, EVENT_LEAVE, pc, (struct access_event){0});
    else if (--runs.count == 0)
        launch->mailbox.pending_at = 0;
}

void log_hand_over(void) {
    struct plugin_mailbox *mailbox = &launch->mailbox;
    const uint32_t *unsent_words = ram_at(mailbox->unsent_words);
    struct access_event *to = ram_at(mailbox->unsent_events + *unsent_words * sizeof(uint32_t));
    unsigned count = 0;
    while (handed_over < runs.count && count < PLUGIN_BATCH_EVENTS &&
           runs.items[handed_over].head == mailbox->pending_at)
        to[count++] = runs.items[handed_over++].event;
    mailbox->appended = count;
    mailbox->pending_at = handed_over < runs.count ? runs.items[handed_over].head : 0;
}

/* 0 if the store has hit them, or their count. */
static size_t intact_unsent_bytes(uint32_t address) {
    size_t bytes = *(const uint32_t *)ram_at(mailbox_at_boot.unsent_words) * sizeof(uint32_t);
    bool hit = address - mailbox_at_boot.unsent_words < sizeof(uint32_t) ||
               address - mailbox_at_boot.unsent_events < bytes;
    return hit ? 0 : bytes;
}

_Noreturn void log_end_launch(uint32_t address) {
    const struct event end = {EVENT_END, NO_AGENT, sizeof end / sizeof(uint32_t), 0};
    FILE *events = fopen(event_path, "abe");
    if (!events)
        _exit(1);
    fwrite(ram_at(mailbox_at_boot.unsent_events), 1, intact_unsent_bytes(address), events);
    FOR_EACH (run, runs)
        fwrite(&run.event, sizeof run.event, 1, events);
    fwrite(&end, sizeof end, 1, events);
    _exit(fclose(events) != 0);
}
