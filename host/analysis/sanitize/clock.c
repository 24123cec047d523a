#include "host/analysis/sanitize/clock.h"

struct epoch {
    uint32_t agent;
    uint32_t time;
};

struct clock_snapshot {
    unsigned count;
    struct epoch epochs[];
};

void clock_init(struct clock *clock, unsigned agent, unsigned agent_count) {
    *clock = (struct clock){.agent = agent, .times = g_new0(uint32_t, agent_count)};
}

void clock_clear(struct clock *clock) {
    g_clear_pointer(&clock->snapshot, g_rc_box_release);
    list_clear(&clock->known);
    g_free(clock->times);
}

static struct clock_snapshot *clock_snapshot_new(const struct clock *clock) {
    unsigned count = clock->known.count;
    struct clock_snapshot *snapshot =
        g_rc_box_alloc(sizeof *snapshot + count * sizeof(struct epoch));
    snapshot->count = count;
    for (unsigned i = 0; i < count; i++) {
        uint32_t agent = clock->known.items[i];
        snapshot->epochs[i] = (struct epoch){agent, clock->times[agent]};
    }
    return snapshot;
}

struct moment clock_moment(struct clock *clock) {
    if (!clock->snapshot)
        clock->snapshot = clock_snapshot_new(clock);
    return (struct moment){clock->agent, clock_now(clock), g_rc_box_acquire(clock->snapshot)};
}

static void learn(struct clock *clock, struct epoch epoch) {
    if (clock->times[epoch.agent] >= epoch.time)
        return;
    if (clock->times[epoch.agent] == 0)
        list_add(&clock->known, epoch.agent);
    clock->times[epoch.agent] = epoch.time;
}

bool clock_join(struct clock *clock, const struct moment *moment) {
    if (clock_follows(clock, moment))
        return false;
    learn(clock, (struct epoch){moment->agent, moment->time});
    for (unsigned i = 0; moment->snapshot && i < moment->snapshot->count; i++)
        learn(clock, moment->snapshot->epochs[i]);
    g_clear_pointer(&clock->snapshot, g_rc_box_release);
    return true;
}

bool moment_follows(const struct moment *moment, const struct moment *earlier) {
    if (moment->agent == earlier->agent)
        return moment->time >= earlier->time;
    for (unsigned i = 0; moment->snapshot && i < moment->snapshot->count; i++)
        if (moment->snapshot->epochs[i].agent == earlier->agent)
            return moment->snapshot->epochs[i].time >= earlier->time;
    return false;
}

void moment_clear(struct moment *moment) {
    g_clear_pointer(&moment->snapshot, g_rc_box_release);
}
