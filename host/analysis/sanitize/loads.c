/* What cores do to memory themselves: loads, stores and memcpy, and the stand-ins' copies. */
#include "host/analysis/sanitize/bounds.h"
#include "host/analysis/sanitize/history.h"
#include "host/analysis/sanitize/signals.h"
#include "host/analysis/sanitize/unwritten.h"

/* A store may prove to be a flag, so it keeps all that a poll of it would learn. */
static uint32_t new_access(struct sanitizer *sanitizer, struct actor *actor,
                           const struct call_site *call_site, enum action action) {
    uint32_t number = actor_act(sanitizer, actor, call_site, action);
    if (action != ACTION_LOAD)
        access_at(sanitizer, number)->moment = clock_moment(&actor->clock);
    return number;
}

/* No other agent can tell a loop's accesses apart, so within a stretch they are one. */
static uint32_t shared_access(struct sanitizer *sanitizer, struct actor *actor,
                              struct call_site *call_site, enum action action) {
    if (call_site->stretch == actor->stretch) {
        struct access *access = access_at(sanitizer, call_site->access);
        if (access->action == action) {
            access->moment.time = clock_now(&actor->clock);
            return call_site->access;
        }
    }
    call_site->access = new_access(sanitizer, actor, call_site, action);
    call_site->stretch = actor->stretch;
    return call_site->access;
}

static bool is_poll(struct sanitizer *sanitizer, struct actor *actor, struct call_site *call_site,
                    const struct access_event *event) {
    if (event->flags & CRADLE_ACCESS_ATOMIC)
        return signals_poll(sanitizer, actor, event->address, USE_SPIN);
    if (event->size > WORD_BYTES)
        return false;
    bool is_volatile = event->flags & CRADLE_ACCESS_VOLATILE;
    enum use use = call_sites_use(&sanitizer->call_sites, call_site,
                                  is_volatile ? PROBE_VOLATILE_LOAD : PROBE_PLAIN_LOAD);
    return (is_volatile || use == USE_SPIN) && signals_poll(sanitizer, actor, event->address, use);
}

static void load(struct sanitizer *sanitizer, struct actor *actor, struct call_site *call_site,
                 struct range range, const struct access_event *event) {
    bool poll = is_poll(sanitizer, actor, call_site, event);
    uint32_t access = shared_access(sanitizer, actor, call_site, ACTION_LOAD);
    if (poll)
        history_poll(sanitizer, range, access);
    else if (history_read(sanitizer, range, access))
        return;
    if (event->flags & CRADLE_ACCESS_RANGE)
        unwritten_check_block(sanitizer, call_site, range);
    else
        unwritten_check_load(sanitizer, call_site, range);
}

static void store(struct sanitizer *sanitizer, struct actor *actor, struct call_site *call_site,
                  struct range range, enum action action) {
    if (action == ACTION_ATOMIC)
        signals_adopt(sanitizer, range);
    if (!signals_within(sanitizer, range)) {
        history_write(sanitizer, range, shared_access(sanitizer, actor, call_site, action));
        return;
    }
    uint32_t access = new_access(sanitizer, actor, call_site, action);
    history_write(sanitizer, range, access);
    signals_store(sanitizer, actor, range, access);
}

static bool is_aligned(const struct access_event *event) {
    return event->flags & CRADLE_ACCESS_RANGE ||
           (event->address & (MIN(event->size, WORD_BYTES) - 1)) == 0;
}

void loads_hear_access(struct sanitizer *sanitizer, struct actor *actor,
                       const struct access_event *event) {
    struct call_site *call_site = actor_call_site(sanitizer, actor, event->event.site);
    struct range range = {actor->agent->core, event->address, event->size};
    enum side side = event->kind == ACCESS_LOAD ? SIDE_READS : SIDE_WRITES;
    if (range.size == 0)
        return;
    if (!is_aligned(event))
        bounds_report_misaligned(sanitizer, call_site, range, side);
    if (!bounds_check(sanitizer, call_site, range, side))
        return;
    if (side == SIDE_READS)
        load(sanitizer, actor, call_site, range, event);
    else
        store(sanitizer, actor, call_site, range,
              event->flags & CRADLE_ACCESS_ATOMIC ? ACTION_ATOMIC : ACTION_STORE);
}

/* Whether the range has a history: local RAM and code have none, and nor has a discarded page. */
static bool is_tracked(struct sanitizer *sanitizer, const struct actor *actor,
                       struct call_site *call_site, struct range range, enum side side) {
    if (actor->agent->stand_in)
        return range.node != NODE_NONE;
    return bounds_check(sanitizer, call_site, range, side);
}

void loads_hear_copy(struct sanitizer *sanitizer, struct actor *actor,
                     const struct copy_event *event) {
    struct call_site *call_site = actor_call_site(sanitizer, actor, event->event.site);
    struct range source = {event->from_node, event->from, event->size};
    struct range destination = {event->to_node, event->to, event->size};
    if (event->size == 0)
        return;
    bool reads = is_tracked(sanitizer, actor, call_site, source, SIDE_READS);
    bool writes = is_tracked(sanitizer, actor, call_site, destination, SIDE_WRITES);

    uint32_t number = new_access(sanitizer, actor, call_site, ACTION_COPY);
    struct access *access = access_at(sanitizer, number);
    access->from_node = (uint8_t)source.node;
    access->from = source.address;
    access->to_node = (uint8_t)destination.node;
    access->to = destination.address;
    access->size = event->size;

    bool written = !reads || history_read(sanitizer, source, number);
    if (writes && written && !actor->agent->stand_in)
        history_write(sanitizer, destination, number);
    else if (writes)
        history_carry(sanitizer, number);
    else if (!written && !actor->agent->stand_in)
        unwritten_check_block(sanitizer, call_site, source);
    if (writes && signals_within(sanitizer, destination))
        signals_store(sanitizer, actor, destination, number);
}
