#include "qemu/plugin/runs.h"

#include <sys/mman.h>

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
enum { LOADED, STORED };
enum { LARGEST_HOST_PAGE = 64 * 1024 };
static _Alignas(LARGEST_HOST_PAGE) uint32_t marks[2][L1_PAGES * CRADLE_PAGE_BYTES];

/* Those of a word's four bytes, which the host compares at once. */
typedef uint32_t word_marks __attribute__((vector_size(16), aligned(4), may_alias));
typedef uint64_t word_halves __attribute__((vector_size(16)));

static uint64_t copies_out[COPIES_AT_ONCE]; /* the latest runs of that form */
static unsigned copy_out_count;

/* Few of the marks' pages are touched, so dropping them is far quicker than filling them. */
void runs_open(void) {
    madvise(marks, sizeof marks, MADV_DONTNEED);
    memset(copies_out, 0, sizeof copies_out);
    copy_out_count = 0;
}

/* The aligned word of L1 that holds the address. */
static inline uint32_t watched_word(const struct watched_risc *risc, uint32_t address) {
    return ((const uint32_t *)risc->l1)[address / sizeof(uint32_t)];
}

/* Returns the run's number, or 0. Bytes that go to a variable are a run of single ones. */
static uint64_t add_access(const struct watched_risc *risc, const struct site *site,
                           enum access_form form, uint32_t address, uint32_t detail) {
    struct log_entry *run = log_add_access(risc, site->pc, address);
    if (!run)
        return 0;
    bool by_byte = form == FORM_COPY_OUT;
    run->event.count = by_byte ? site->size : 1;
    run->event.stride = by_byte;
    run->event.detail = detail;
    run->event.size = by_byte ? 1 : site->size;
    run->event.form = form;
    return log_last_number();
}

void runs_add_single(const struct watched_risc *risc, const struct site *site,
                     enum access_form form, uint32_t address, uint32_t detail) {
    add_access(risc, site, form, address, detail);
}

static inline bool any_later(unsigned kind, uint32_t address, unsigned size, uint64_t run) {
    const uint32_t *last = &marks[kind][address];
    if (size < sizeof(uint32_t))
        return MAX(last[0], last[size - 1]) > (uint32_t)run;
    word_halves later = (word_halves)(*(const word_marks *)last > (uint32_t)run);
    return later[0] | later[1];
}

/* A copy's source is read as of its run's start, so not even that run may have stored there. */
static inline bool keeps_order(uint64_t run, struct l1_access access) {
    return !any_later(STORED, access.address, access.size, run) &&
           (access.form == FORM_LOAD || !any_later(LOADED, access.address, access.size, run)) &&
           (access.form != FORM_COPY || !any_later(STORED, access.detail, access.size, run - 1));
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

static inline bool has_byte(uint32_t value, uint8_t byte) {
    uint32_t others = value ^ byte * 0x01010101U;
    return (others - 0x01010101U) & ~others & 0x80808080U;
}

/* Never-written bytes hold poison, or outside the program's buffers 0. */
static inline bool is_surely_written(const uint8_t *bytes, unsigned size) {
    uint32_t value = 0;
    memcpy(&value, bytes, size);
    return value && !has_byte(value, (uint8_t)CRADLE_POISON) &&
           !has_byte(value, (uint8_t)(CRADLE_POISON >> 8));
}

static inline bool is_dense(void) {
    return access_log.first + access_log.entries.count - access_log.first_open > DENSE_LOG &&
           !(launch->flags & LAUNCH_PRECISE);
}

/* Another instruction has loaded those bytes since they last changed: any race shows there. */
static inline bool load_adds_nothing(const struct watched_risc *risc, struct l1_access load) {
    bool loaded = true;
#pragma GCC unroll 4
    for (unsigned i = 0; i < load.size; i++) {
        uint32_t last = (marks[LOADED] + load.address)[i];
        loaded &=
            (last >= (uint32_t)access_log.first_open) & (last > (marks[STORED] + load.address)[i]);
    }
    return loaded && is_surely_written(risc->l1 + load.address, load.size);
}

static inline void mark(struct l1_access access, uint64_t run) {
    uint32_t *last = &marks[access.form == FORM_LOAD ? LOADED : STORED][access.address];
    if (access.size == sizeof(uint32_t)) {
        word_marks *word = (word_marks *)last, kept = (word_marks)(*word > (uint32_t)run);
        *word = (*word & kept) | ((uint32_t)run & ~kept);
        return;
    }
    for (unsigned i = 0; i < access.size; i++)
        last[i] = MAX(last[i], (uint32_t)run);
}

/* Whether a load goes on at the same stride, or a copy at the same distance. */
static inline bool keeps_step(struct site *site, uint32_t step) {
    bool same = step == site->step;
    site->step = step;
    return same;
}

static inline bool is_semaphore(const struct watched_risc *risc, uint32_t address) {
    return address - risc->semaphores < CRADLE_SEMAPHORES * CRADLE_SEMAPHORE_STRIDE;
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
    return (counts || is_semaphore(risc, access.address)) &&
           access_log.entries.count < MOST_FLAG_RUNS;
}

#define INLINED static inline __attribute__((always_inline))

INLINED void join_or_start(const struct watched_risc *risc, struct site *site,
                           struct log_entry *run, struct l1_access access) {
    if (!run || site->calls != risc->call_chain || !keeps_order(site->run, access) ||
        !extend(run, access)) {
        site->run = add_access(risc, site, access.form, access.address, access.detail);
        site->calls = risc->call_chain;
    }
    mark(access, site->run);
}

/* All count as stores. One that may move never-written bytes follows as a copy too. */
INLINED void add_irregular_copy(const struct watched_risc *risc, struct site *site,
                                struct log_entry *run, struct l1_access copy) {
    join_or_start(
        risc, site, run,
        (struct l1_access){FORM_STORE, copy.address, copy.size, watched_word(risc, copy.address)});
    if (G_LIKELY(is_surely_written(risc->l1 + copy.address, copy.size)))
        return;
    uint64_t single = add_access(risc, site, FORM_COPY, copy.address, copy.detail);
    mark(copy, single);
    mark((struct l1_access){FORM_LOAD, copy.detail, copy.size, 0}, single);
}

INLINED void add_sized(const struct watched_risc *risc, struct site *site,
                       struct l1_access access) {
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
               is_dense() && (unsigned)abs((int32_t)site->step) >= access.size) {
        add_irregular_copy(risc, site, run, access);
        return;
    }
    join_or_start(risc, site, run, access);
}

/* A copy of the code for each size and form, which then has no loops and few branches. */
INLINED void add_of_form(const struct watched_risc *risc, struct site *site, enum access_form form,
                         uint32_t address, uint32_t detail) {
    if (site->size == 4)
        add_sized(risc, site, (struct l1_access){form, address, 4, detail});
    else if (site->size == 2)
        add_sized(risc, site, (struct l1_access){form, address, 2, detail});
    else
        add_sized(risc, site, (struct l1_access){form, address, 1, detail});
}

/*
 * What add_sized() would do with a word that is the next of its run, as most are. With no call in
 * it, this needs no stack frame, and takes half the time.
 */
INLINED bool add_next_word(const struct watched_risc *risc, struct site *site,
                           struct l1_access word) {
    struct log_entry *run = log_entry_if_open(site->run);
    uint32_t step = word.address - site->address;
    if (site->size != word.size || !run || log_must_close(risc) || step == 0 ||
        step != (uint32_t)run->event.stride || site->address != run->last ||
        run->event.form != word.form || site->calls != risc->call_chain ||
        is_semaphore(risc, word.address) || !keeps_order(site->run, word))
        return false;
    run->event.count++;
    run->last = site->address = word.address;
    if (word.form == FORM_STORE)
        run->event.detail = site->word = word.detail;
    else
        site->step = step;
    mark(word, site->run);
    return true;
}

G_GNUC_NO_INLINE static void add_any_load(const struct watched_risc *risc, struct site *site,
                                          uint32_t address) {
    add_of_form(risc, site, FORM_LOAD, address, 0);
}

G_GNUC_NO_INLINE static void add_any_store(const struct watched_risc *risc, struct site *site,
                                           uint32_t address) {
    add_of_form(risc, site, FORM_STORE, address, watched_word(risc, address));
}

void runs_add_load(const struct watched_risc *risc, struct site *site, uint32_t address) {
    if (!add_next_word(risc, site, (struct l1_access){FORM_LOAD, address, 4, 0}))
        add_any_load(risc, site, address);
}

void runs_add_store(const struct watched_risc *risc, struct site *site, uint32_t address) {
    const struct l1_access word = {FORM_STORE, address, 4, watched_word(risc, address)};
    if (!add_next_word(risc, site, word))
        add_any_store(risc, site, address);
}

void runs_add_copy(const struct watched_risc *risc, struct site *site, uint32_t address,
                   uint32_t from) {
    add_of_form(risc, site, FORM_COPY, address, from);
}

void runs_add_atomic(const struct watched_risc *risc, struct site *site, uint32_t address) {
    add_of_form(risc, site, FORM_ATOMIC, address, 0);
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
    copies_out[copy_out_count++ % COPIES_AT_ONCE] =
        add_access(risc, site, FORM_COPY_OUT, address, from);
}
