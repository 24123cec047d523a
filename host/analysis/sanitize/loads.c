/* What cores do to memory themselves, and the stand-ins' copies. */
#include "host/analysis/sanitize/bounds.h"
#include "host/analysis/sanitize/fetched.h"
#include "host/analysis/sanitize/history.h"
#include "host/analysis/sanitize/signals.h"
#include "host/analysis/sanitize/unwritten.h"
#include "host/image/code/tests.h"

/* One access of a run, or several that lie side by side. */
struct core_access {
    struct thread_state *thread;
    struct call_site *call_site;
    struct range range;
    uint32_t from;        /* a copy's source */
    const uint32_t *word; /* what a store leaves in its word, if that is known */
};

/* A store may prove to be a flag, so it keeps the clock snapshot that a poll would acquire. */
static uint32_t new_access(struct sanitizer *sanitizer, struct core_access access,
                           enum action action) {
    uint32_t number = thread_new_access(sanitizer, access.thread, access.call_site, action);
    if (action != ACTION_LOAD)
        access_at(sanitizer, number)->moment = clock_moment(&access.thread->clock);
    return number;
}

/* No other agent can tell a loop's accesses apart, so within an interval they are one. */
static uint32_t shared_access(struct sanitizer *sanitizer, struct core_access access,
                              enum action action) {
    struct call_site *call_site = access.call_site;
    if (call_site->interval == access.thread->interval) {
        struct access *shared = access_at(sanitizer, call_site->access);
        if (shared->action == action) {
            shared->moment.time = clock_now(&access.thread->clock);
            return call_site->access;
        }
    }
    call_site->access = new_access(sanitizer, access, action);
    call_site->interval = access.thread->interval;
    return call_site->access;
}

static void look_at_flag(struct sanitizer *sanitizer, struct core_access load) {
    history_poll(sanitizer, load.range, shared_access(sanitizer, load, ACTION_LOAD));
    unwritten_check_values(sanitizer, load.call_site, load.range);
}

static bool may_poll(struct sanitizer *sanitizer, struct core_access load) {
    return signals_within(sanitizer, load.range) ||
           call_site_spins(&sanitizer->call_sites, load.call_site);
}

/* A compute kernel's volatile load is made by all three threads, though only one needs it. */
static bool is_idle_load(struct sanitizer *sanitizer, struct core_access load) {
    return load.thread->queue &&
           call_site_load_uses(&sanitizer->call_sites, load.call_site)->whole == 0;
}

static void load_data(struct sanitizer *sanitizer, struct core_access load) {
    if (!is_idle_load(sanitizer, load) &&
        !history_read(sanitizer, load.range, shared_access(sanitizer, load, ACTION_LOAD)))
        unwritten_check_values(sanitizer, load.call_site, load.range);
}

static void load_one(struct sanitizer *sanitizer, struct core_access load) {
    if (may_poll(sanitizer, load) &&
        signals_poll(sanitizer, load.thread, load.range.address,
                     call_site_use(&sanitizer->call_sites, load.call_site)))
        look_at_flag(sanitizer, load);
    else
        load_data(sanitizer, load);
}

static void store(struct sanitizer *sanitizer, struct core_access store, enum action action) {
    bool signals = signals_within(sanitizer, store.range);
    bool alone = store.word && store.range.address % WORD_BYTES + store.range.size <= WORD_BYTES;
    uint32_t number = (signals || alone ? new_access : shared_access)(sanitizer, store, action);
    if (alone && !signals)
        signals_store_candidate(sanitizer, store.thread, store.range, number, *store.word);
    history_write(sanitizer, store.range, number);
    if (signals)
        signals_store(sanitizer, store.thread, store.range, number, store.word);
}

/* The store goes first, or what the load saw would hide a race with a plain store. */
static void exchange(struct sanitizer *sanitizer, struct core_access atomic) {
    signals_add_word(sanitizer, atomic.range);
    store(sanitizer, atomic, ACTION_ATOMIC);
    signals_poll(sanitizer, atomic.thread, atomic.range.address, READ_SPINS);
}

static uint32_t new_copy(struct sanitizer *sanitizer, struct core_access copy, unsigned from_node) {
    uint32_t number = new_access(sanitizer, copy, ACTION_COPY);
    struct access *access = access_at(sanitizer, number);
    access->from_node = (uint8_t)from_node;
    access->from = copy.from;
    access->to_node = (uint8_t)copy.range.node;
    access->to = copy.range.address;
    access->size = copy.range.size;
    return number;
}

static void finish_copy(struct sanitizer *sanitizer, struct core_access copy, uint32_t number) {
    history_copy(sanitizer, number);
    if (signals_within(sanitizer, copy.range))
        signals_store(sanitizer, copy.thread, copy.range, number, NULL);
}

/* To remember each element's source is slow, so in the end only never-written bytes get that. */
static bool follows_copy(struct sanitizer *sanitizer, struct core_access copy) {
    const struct range source = {copy.range.node, copy.from, copy.range.size};
    return history_may_follow_copy(sanitizer) || history_gaps(sanitizer, source).history;
}

/* Its load has been checked already. */
static void copy_within_l1(struct sanitizer *sanitizer, struct core_access copy) {
    if (follows_copy(sanitizer, copy))
        finish_copy(sanitizer, copy, new_copy(sanitizer, copy, copy.range.node));
    else
        store(sanitizer, copy, ACTION_STORE);
}

static void apply(struct sanitizer *sanitizer, enum access_form form, struct core_access access) {
    if (form == FORM_LOAD)
        load_one(sanitizer, access);
    else if (form == FORM_COPY)
        copy_within_l1(sanitizer, access);
    else if (form == FORM_ATOMIC)
        exchange(sanitizer, access);
    else
        store(sanitizer, access, ACTION_STORE);
}

static struct core_access nth_access(struct core_access first, const struct access_event *run,
                                     uint32_t index) {
    first.range.address += index * (uint32_t)run->stride;
    first.from += index * (uint32_t)run->stride;
    first.word = run->form == FORM_STORE && index == run->count - 1 ? &run->detail : NULL;
    return first;
}

/* From the lowest access of the run to the end of the highest. */
static struct core_access whole_run(struct core_access first, const struct access_event *run) {
    struct core_access whole = nth_access(first, run, run->stride < 0 ? run->count - 1 : 0);
    whole.range.size += (run->count - 1) * (uint32_t)abs(run->stride);
    return whole;
}

/* Whether there is nothing to tell the accesses of the run apart, but for their histories. */
static bool is_plain_run(struct sanitizer *sanitizer, struct core_access whole,
                         const struct access_event *run) {
    return run->count > 1 && run->form != FORM_ATOMIC &&
           ((run->address | (uint32_t)run->stride) & (run->size - 1U)) == 0 &&
           bounds_are_known_good(sanitizer, whole.call_site, whole.range) &&
           !(run->form == FORM_LOAD ? may_poll(sanitizer, whole)
                                    : signals_within(sanitizer, whole.range));
}

static void load_strided(struct sanitizer *sanitizer, struct core_access first,
                         const struct access_event *run) {
    const struct strided_range all = {first.range, run->stride, run->count};
    if (is_idle_load(sanitizer, first) ||
        history_read_strided(sanitizer, all, shared_access(sanitizer, first, ACTION_LOAD)) ||
        !unwritten_load_matters(sanitizer, first.call_site, first.range.address))
        return;
    for (uint32_t i = 0; i < run->count; i++)
        unwritten_check_values(sanitizer, first.call_site, nth_access(first, run, i).range);
}

static void apply_plain_run(struct sanitizer *sanitizer, struct core_access first,
                            const struct access_event *run) {
    const struct core_access whole = whole_run(first, run);
    if (abs(run->stride) == run->size) {
        apply(sanitizer, run->form, whole);
    } else if (run->form == FORM_LOAD) {
        load_strided(sanitizer, first, run);
    } else if (run->form == FORM_COPY && follows_copy(sanitizer, whole)) {
        for (uint32_t i = 0; i < run->count; i++)
            copy_within_l1(sanitizer, nth_access(first, run, i));
    } else {
        history_write_strided(sanitizer,
                              (struct strided_range){first.range, run->stride, run->count},
                              shared_access(sanitizer, first, ACTION_STORE));
    }
}

static void check_and_apply(struct sanitizer *sanitizer, enum access_form form,
                            struct core_access access) {
    enum effect effect = form == FORM_LOAD ? EFFECT_READS : EFFECT_WRITES;
    if (access.range.address % access.range.size != 0)
        bounds_report_misaligned(sanitizer, access.call_site, access.range, effect);
    if (bounds_check(sanitizer, access.call_site, access.range, effect))
        apply(sanitizer, form, access);
}

/* Local RAM is not watched, so a loop that fills an array is taken to use each element. */
static void copy_out(struct sanitizer *sanitizer, struct core_access first,
                     const struct access_event *run) {
    struct range source = {first.range.node, run->detail, run->count};
    if (!history_gaps(sanitizer, source).history)
        return;
    const struct code_point store = call_site_code(first.call_site);
    uint32_t piece = run->form == FORM_BLOCK_OUT || code_is_of_library(store.image, store.pc)
                         ? source.size
                         : rv32_access_bytes(code_word(store.image, store.pc));
    for (; source.size >= piece; source = range_after(source, piece))
        unwritten_check_block(sanitizer, first.call_site,
                              (struct range){source.node, source.address, piece});
}

void loads_on_access(struct sanitizer *sanitizer, struct thread_state *thread,
                     const struct access_event *run) {
    const struct core_access first = {thread,
                                      thread_call_site(sanitizer, thread, run->event.site),
                                      {thread->agent->core, run->address, run->size},
                                      .from = run->detail};
    if (run->form == FORM_LOAD)
        fetched_use(sanitizer, thread, whole_run(first, run).range);
    if (run->form == FORM_STRAY) {
        bounds_report_stray(sanitizer, first.call_site, first.range, EFFECT_WRITES);
    } else if (run->form == FORM_COPY_OUT || run->form == FORM_BLOCK_OUT) {
        copy_out(sanitizer, first, run);
    } else if (is_plain_run(sanitizer, whole_run(first, run), run)) {
        apply_plain_run(sanitizer, first, run);
    } else {
        for (uint32_t i = 0; i < run->count; i++)
            check_and_apply(sanitizer, run->form, nth_access(first, run, i));
    }
}

struct poll_test {
    struct code_point load;
    const struct poll_event *poll;
};

static bool poll_accepts(const void *context, uint32_t value) {
    const struct poll_test *test = context;
    return value == test->poll->word || test_accepts(test->load, test->poll, value);
}

void loads_on_poll(struct sanitizer *sanitizer, struct thread_state *thread,
                   const struct poll_event *poll) {
    struct call_site *call_site = thread_call_site(sanitizer, thread, poll->event.site);
    const struct poll_test test = {call_site_code(call_site), poll};
    uint32_t size = MIN(rv32_access_bytes(code_word(test.load.image, test.load.pc)), WORD_BYTES);
    const struct core_access load = {
        thread, call_site, {thread->agent->core, poll->address, size}, .word = NULL};
    if (poll->address % size != 0)
        bounds_report_misaligned(sanitizer, call_site, load.range, EFFECT_READS);
    if (!bounds_check(sanitizer, call_site, load.range, EFFECT_READS))
        return;
    const struct signal_test asked = {call_site, poll_accepts, &test};
    if (!call_site_polls(&sanitizer->call_sites, call_site)) {
        fetched_use(sanitizer, thread, load.range);
        load_one(sanitizer, load);
    } else if (call_site_may_give_up(&sanitizer->call_sites, call_site, poll->registers)) {
        thread->limited_poll = call_site;
        signals_add_word(sanitizer, load.range);
        look_at_flag(sanitizer, load);
    } else if (fetched_poll(sanitizer, thread, load.range, &asked)) {
        load_data(sanitizer, load);
    } else {
        signals_spin(sanitizer, thread, poll->address, &asked);
        look_at_flag(sanitizer, load);
    }
}

void loads_on_copy(struct sanitizer *sanitizer, struct thread_state *thread,
                   const struct copy_event *event) {
    const struct core_access copy = {thread,
                                     thread_call_site(sanitizer, thread, event->event.site),
                                     {event->to_node, event->to, event->size},
                                     .from = event->from};
    uint32_t number = new_copy(sanitizer, copy, event->from_node);
    history_read(sanitizer, (struct range){event->from_node, event->from, event->size}, number);
    if (event->to_node != NODE_NONE)
        finish_copy(sanitizer, copy, number);
}
