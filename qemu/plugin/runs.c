#include "qemu/plugin/runs.h"

enum {
    /* Past this many runs with no transfer between, look-ups in tables are logged more coarsely. */
    DENSE_LOG = 128,
    MOST_FLAG_RUNS = 4096, /* past these, it is a sum that a loop keeps in L1 */
    STRUCTURE_GAP_BYTES = 64,
    COPIES_AT_ONCE = 4, /* the compiler interleaves those of several structures */
};

struct l1_access {
    enum access_form form;
    uint32_t address;
    unsigned size;
    uint32_t detail;
};

/* For each byte of L1, the low bits of the number of the last run that loaded it, and stored it. */
static uint32_t *loaded_by, *stored_by;

static uint64_t copies_out[COPIES_AT_ONCE]; /* the latest runs of that form */
static unsigned copy_out_count;

void runs_open(uint32_t l1_bytes) {
    loaded_by = g_new0(uint32_t, l1_bytes);
    stored_by = g_new0(uint32_t, l1_bytes);
}

static uint64_t add_access(const struct watched_risc *risc, const struct site *site,
                           enum access_form form, uint32_t address, uint32_t detail) {
    const struct access_event event = {
        .address = address, .count = 1, .detail = detail, .size = site->size, .form = form};
    return log_add_access(risc, site->pc, event);
}

void runs_add_single(const struct watched_risc *risc, const struct site *site,
                     enum access_form form, uint32_t address, uint32_t detail) {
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
static inline bool extend(struct log_entry *run, struct l1_access access) {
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
    return access_log.first + access_log.entries.count - access_log.first_open > DENSE_LOG &&
           !(launch->flags & LAUNCH_PRECISE);
}

/* Another instruction has loaded those bytes since they last changed: any race shows there. */
static inline bool load_adds_nothing(const struct watched_risc *risc, struct l1_access load) {
    bool loaded = true;
    for (size_t i = load.address; i < (size_t)load.address + load.size; i++)
        loaded &= loaded_by[i] >= (uint32_t)access_log.first_open && loaded_by[i] > stored_by[i];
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
    return (counts || is_semaphore) && access_log.entries.count < MOST_FLAG_RUNS;
}

/* A copy for each size, so that the loops over bytes are unrolled. */
static inline __attribute__((always_inline)) void
add_sized(const struct watched_risc *risc, struct site *site, struct l1_access access) {
    struct log_entry *run = log_open_entry(risc, site->run);
    if (G_UNLIKELY(may_be_flag(risc, site, access))) {
        log_close_entries(risc);
        site->run = add_access(risc, site, access.form, access.address, access.detail);
        log_close_entries(risc);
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
        site->run = add_access(risc, site, access.form, access.address, access.detail);
        site->calls = risc->call_chain;
    }
    mark(&(access.form == FORM_LOAD ? loaded_by : stored_by)[access.address], access.size,
         site->run);
}

void runs_add(const struct watched_risc *risc, struct site *site, enum access_form form,
              uint32_t address, uint32_t detail) {
    if (site->size == 4)
        add_sized(risc, site, (struct l1_access){form, address, 4, detail});
    else if (site->size == 2)
        add_sized(risc, site, (struct l1_access){form, address, 2, detail});
    else
        add_sized(risc, site, (struct l1_access){form, address, 1, detail});
}

static bool join_copy_out(struct access_event *copy, const struct site *site, uint32_t address,
                          uint32_t from) {
    if (from - address != copy->detail - copy->address ||
        from + STRUCTURE_GAP_BYTES - copy->detail > copy->count + 2 * STRUCTURE_GAP_BYTES)
        return false;
    uint32_t end = MAX(copy->detail + copy->count, from + site->size);
    copy->address = MIN(copy->address, address);
    copy->detail = MIN(copy->detail, from);
    copy->count = end - copy->detail;
    if (copy->event.site != site->pc)
        copy->form = FORM_BLOCK_OUT;
    return true;
}

void runs_add_copy_out(const struct watched_risc *risc, const struct site *site, uint32_t address,
                       uint32_t from) {
    for (unsigned i = 0; i < COPIES_AT_ONCE; i++) {
        struct log_entry *run = log_open_entry(risc, copies_out[i]);
        if (run && join_copy_out(&run->event, site, address, from))
            return;
    }
    const struct access_event bytes = {.address = address,
                                       .count = site->size,
                                       .stride = 1,
                                       .detail = from,
                                       .size = 1,
                                       .form = FORM_COPY_OUT};
    copies_out[copy_out_count++ % COPIES_AT_ONCE] = log_add_access(risc, site->pc, bytes);
}
