/* What cores do to memory themselves: loads, stores and memcpy, and the stand-ins' copies. */
#include "host/analysis/sanitize/bounds.h"
#include "host/analysis/sanitize/history.h"
#include "host/analysis/sanitize/signals.h"
#include "host/analysis/sanitize/unwritten.h"

/* A store may prove to be a flag, so it keeps the clock snapshot that a poll would acquire. */
static uint32_t new_access(struct sanitizer *sanitizer, struct thread_state *thread,
                           const struct call_site *call_site, enum action action) {
    uint32_t number = thread_new_access(sanitizer, thread, call_site, action);
    if (action != ACTION_LOAD)
        access_at(sanitizer, number)->moment = clock_moment(&thread->clock);
    return number;
}

/* No other agent can tell a loop's accesses apart, so within an interval they are one. */
static uint32_t shared_access(struct sanitizer *sanitizer, struct thread_state *thread,
                              struct call_site *call_site, enum action action) {
    if (call_site->interval == thread->interval) {
        struct access *access = access_at(sanitizer, call_site->access);
        if (access->action == action) {
            access->moment.time = clock_now(&thread->clock);
            return call_site->access;
        }
    }
    call_site->access = new_access(sanitizer, thread, call_site, action);
    call_site->interval = thread->interval;
    return call_site->access;
}

static bool is_poll(struct sanitizer *sanitizer, struct thread_state *thread,
                    struct call_site *call_site, const struct access_event *event) {
    if (event->flags & CRADLE_ACCESS_ATOMIC)
        return signals_poll(sanitizer, thread, event->address, USE_SPIN);
    if (event->size > WORD_BYTES)
        return false;
    bool is_volatile = event->flags & CRADLE_ACCESS_VOLATILE;
    enum read_use use = call_sites_use(&sanitizer->call_sites, call_site,
                                       is_volatile ? READ_VOLATILE_LOAD : READ_PLAIN_LOAD);
    return (is_volatile || use == USE_SPIN) && signals_poll(sanitizer, thread, event->address, use);
}

static void load(struct sanitizer *sanitizer, struct thread_state *thread,
                 struct call_site *call_site, struct range range,
                 const struct access_event *event) {
    bool poll = is_poll(sanitizer, thread, call_site, event);
    uint32_t access = shared_access(sanitizer, thread, call_site, ACTION_LOAD);
    if (poll)
        history_poll(sanitizer, range, access);
    else if (history_read(sanitizer, range, access))
        return;
    if (event->flags & CRADLE_ACCESS_RANGE)
        unwritten_check_block(sanitizer, call_site, range);
    else
        unwritten_check_load(sanitizer, call_site, range);
}

static void store(struct sanitizer *sanitizer, struct thread_state *thread,
                  struct call_site *call_site, struct range range, enum action action) {
    if (action == ACTION_ATOMIC)
        signals_add_word(sanitizer, range);
    if (!signals_within(sanitizer, range)) {
        history_write(sanitizer, range, shared_access(sanitizer, thread, call_site, action));
        return;
    }
    uint32_t access = new_access(sanitizer, thread, call_site, action);
    history_write(sanitizer, range, access);
    signals_store(sanitizer, thread, range, access);
}

static bool is_aligned(const struct access_event *event) {
    return event->flags & CRADLE_ACCESS_RANGE ||
           (event->address & (MIN(event->size, WORD_BYTES) - 1)) == 0;
}

void loads_on_access(struct sanitizer *sanitizer, struct thread_state *thread,
                     const struct access_event *event) {
    struct call_site *call_site = thread_call_site(sanitizer, thread, event->event.site);
    struct range range = {thread->agent->core, event->address, event->size};
    enum effect effect = event->kind == ACCESS_LOAD ? EFFECT_READS : EFFECT_WRITES;
    if (range.size == 0)
        return;
    if (!is_aligned(event))
        bounds_report_misaligned(sanitizer, call_site, range, effect);
    if (!bounds_check(sanitizer, call_site, range, effect))
        return;
    if (effect == EFFECT_READS)
        load(sanitizer, thread, call_site, range, event);
    else
        store(sanitizer, thread, call_site, range,
              event->flags & CRADLE_ACCESS_ATOMIC ? ACTION_ATOMIC : ACTION_STORE);
}

/* Whether the range has a history: local RAM and code have none, and nor has a discarded page. */
static bool is_tracked(struct sanitizer *sanitizer, const struct thread_state *thread,
                       struct call_site *call_site, struct range range, enum effect effect) {
    if (thread->agent->stand_in)
        return range.node != NODE_NONE;
    return bounds_check(sanitizer, call_site, range, effect);
}

void loads_on_copy(struct sanitizer *sanitizer, struct thread_state *thread,
                   const struct copy_event *event) {
    struct call_site *call_site = thread_call_site(sanitizer, thread, event->event.site);
    struct range source = {event->from_node, event->from, event->size};
    struct range destination = {event->to_node, event->to, event->size};
    if (event->size == 0)
        return;
    bool reads = is_tracked(sanitizer, thread, call_site, source, EFFECT_READS);
    bool writes = is_tracked(sanitizer, thread, call_site, destination, EFFECT_WRITES);

    uint32_t number = new_access(sanitizer, thread, call_site, ACTION_COPY);
    struct access *access = access_at(sanitizer, number);
    access->from_node = (uint8_t)source.node;
    access->from = source.address;
    access->to_node = (uint8_t)destination.node;
    access->to = destination.address;
    access->size = event->size;

    bool written = !reads || history_read(sanitizer, source, number);
    if (writes && written && !thread->agent->stand_in)
        history_write(sanitizer, destination, number);
    else if (writes)
        history_copy(sanitizer, number);
    else if (!written && !thread->agent->stand_in)
        unwritten_check_block(sanitizer, call_site, source);
    if (writes && signals_within(sanitizer, destination))
        signals_store(sanitizer, thread, destination, number);
}
