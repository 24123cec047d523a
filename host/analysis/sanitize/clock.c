#include "host/analysis/sanitize/clock.h"

#include <stdlib.h>

struct epoch {
    uint32_t agent;
    uint32_t time;
    struct clock_basis basis;
};

struct clock_snapshot {
    unsigned count;
    struct epoch epochs[];
};

void clock_init(struct clock *clock, unsigned agent, unsigned agent_count) {
    *clock = (struct clock){.agent = agent,
                            .times = g_new0(uint32_t, agent_count),
                            .bases = g_new0(struct clock_basis, agent_count)};
    clock->bases[agent].certain = UINT32_MAX;
}

void clock_clear(struct clock *clock) {
    g_clear_pointer(&clock->snapshot, g_rc_box_release);
    list_clear(&clock->known);
    g_free(clock->times);
    g_free(clock->bases);
}

static struct clock_snapshot *clock_snapshot_new(const struct clock *clock) {
    unsigned count = clock->known.count;
    struct clock_snapshot *snapshot =
        g_rc_box_alloc(sizeof *snapshot + count * sizeof(struct epoch));
    snapshot->count = count;
    for (unsigned i = 0; i < count; i++) {
        uint32_t agent = clock->known.items[i];
        snapshot->epochs[i] = (struct epoch){agent, clock->times[agent], clock->bases[agent]};
    }
    return snapshot;
}

struct moment clock_moment(struct clock *clock) {
    if (!clock->snapshot)
        clock->snapshot = clock_snapshot_new(clock);
    return (struct moment){clock->agent, clock_now(clock), g_rc_box_acquire(clock->snapshot)};
}

static void add_known(struct clock *clock, uint32_t agent) {
    unsigned position = clock->known.count;
    while (position > 0 && clock->known.items[position - 1] > agent)
        position--;
    list_insert(&clock->known, position, agent);
}

/* What two different counters both give counts as certain. Returns whether the clock changed. */
static inline __attribute__((always_inline)) bool learn(struct clock *clock, struct epoch epoch,
                                                        uint32_t counter) {
    struct clock_basis *basis = &clock->bases[epoch.agent];
    uint32_t time = clock->times[epoch.agent], certain = basis->certain;
    if (certain >= epoch.time)
        return false;
    if (time == 0)
        add_known(clock, epoch.agent);
    if (counter && epoch.basis.certain >= epoch.time)
        epoch.basis = (struct clock_basis){0, counter};

    basis->certain = MAX(certain, epoch.basis.certain);
    if (epoch.basis.counter != basis->counter)
        basis->certain = MAX(basis->certain, MIN(time, epoch.time));
    if (epoch.time <= time)
        return basis->certain > certain;
    clock->times[epoch.agent] = epoch.time;
    basis->counter = epoch.basis.counter;
    return true;
}

bool clock_join(struct clock *clock, const struct moment *moment, uint32_t counter) {
    if (!learn(clock, (struct epoch){moment->agent, moment->time, {moment->time, 0}}, counter))
        return false;
    for (unsigned i = 0; moment->snapshot && i < moment->snapshot->count; i++)
        learn(clock, moment->snapshot->epochs[i], counter);
    g_clear_pointer(&clock->snapshot, g_rc_box_release);
    return true;
}

static int compare_agents(const void *agent, const void *epoch) {
    return (int)*(const uint32_t *)agent - (int)((const struct epoch *)epoch)->agent;
}

bool moment_follows(const struct moment *moment, const struct moment *earlier) {
    if (moment->agent == earlier->agent)
        return moment->time >= earlier->time;
    const struct clock_snapshot *snapshot = moment->snapshot;
    const struct epoch *epoch = snapshot ? bsearch(&earlier->agent, snapshot->epochs,
                                                   snapshot->count, sizeof *epoch, compare_agents)
                                         : NULL;
    return epoch && epoch->time >= earlier->time;
}

void moment_clear(struct moment *moment) {
    g_clear_pointer(&moment->snapshot, g_rc_box_release);
}
