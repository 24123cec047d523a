#include "host/analysis/estimate/critical_path.h"

/* The path's time at one call of one kernel, on whichever cores. */
struct path_site {
    const struct agent *agent;
    uint32_t site;
    uint64_t spent[TIME_KINDS];
};

struct path_walk {
    const struct replay *replay;
    struct critical_path path;
    GHashTable *positions; /* of each in `sites`, plus one */
    struct path_site_list LIST_OF(struct path_site) sites;
};

struct position {
    unsigned agent;
    unsigned action;
};

/* Each image has addresses of its own. A built-in stand-in has none, and goes by its number. */
static struct path_site *site_at(struct path_walk *walk, struct position at) {
    const struct agent *agent = &walk->replay->recording->map->agents[at.agent];
    uint32_t site = replay_action(walk->replay, at.agent, at.action)->site;
    void *key = GUINT_TO_POINTER(agent->kernel ? site : at.agent);
    unsigned position = GPOINTER_TO_UINT(g_hash_table_lookup(walk->positions, key));
    if (position == 0) {
        list_add(&walk->sites, (struct path_site){agent, .site = site});
        g_hash_table_insert(walk->positions, key, GUINT_TO_POINTER(position = walk->sites.count));
    }
    return &walk->sites.items[position - 1];
}

static bool is_untested(const struct barrier_action *barrier) {
    return barrier->trid != CRADLE_ANY_TRID ||
           barrier->awaited & (CRADLE_AWAIT_WRITES_SENT | CRADLE_AWAIT_POSTED_SENT);
}

static void count_action(struct path_walk *walk, struct position at) {
    const struct replay *replay = walk->replay;
    const struct action *action = replay_action(replay, at.agent, at.action);
    struct critical_path *path = &walk->path;
    struct path_site *site = site_at(walk, at);
    uint64_t length = replay_length(replay, at.agent, at.action), own = action->cycles;
    site->spent[TIME_INSTRUCTIONS] += own;
    site->spent[time_kind_of(replay->recording, action)] += length;
    if (!site->agent->kernel || !risc_has_noc(site->agent->kernel->risc)) {
        *(site->agent->kernel ? &path->compute : &path->stand_ins) += own + length;
        return;
    }
    *(action->kind == ACTION_SAMPLE ? &path->instructions : &path->issue) += own;
    uint64_t latency = MIN(replay->times[at.agent][at.action].latency, length);
    *(action->kind == ACTION_SEND ? &path->issue : &path->latency) += latency;
    path->transfer += length - latency;
    if (action->kind == ACTION_BARRIER && is_untested(&action->barrier))
        path->untested += length;
}

static struct position follow_wait(struct path_walk *walk, struct position at) {
    const struct replay *replay = walk->replay;
    const struct action_time *time = &replay->times[at.agent][at.action];
    const struct position cause = {time->cause_agent, time->cause_action};
    const struct counter_name *counter =
        recording_counter(replay->recording, replay_action(replay, at.agent, at.action));
    uint64_t in_transit = time->end - replay->times[cause.agent][cause.action].end;
    site_at(walk, cause)->spent[TIME_SIGNAL] += in_transit;
    walk->path.latency += MIN(time->latency, in_transit);
    walk->path.transfer += in_transit - MIN(time->latency, in_transit);
    if (counter->kind == COUNTER_POPPED)
        walk->path.full_buffers |= UINT64_C(1) << counter->object;
    return cause;
}

static void add_line(struct path_line_list *lines, struct path_line line) {
    for (struct path_line *known = lines->items; known < lines->items + lines->count; known++) {
        if (known->origin.line == line.origin.line && known->risc == line.risc &&
            known->kind == line.kind && g_strcmp0(known->origin.file, line.origin.file) == 0) {
            known->cycles += line.cycles;
            return;
        }
    }
    list_add(lines, line);
}

static int compare_lines(const void *one, const void *other) {
    uint64_t first = ((const struct path_line *)one)->cycles;
    uint64_t second = ((const struct path_line *)other)->cycles;
    return (first < second) - (first > second);
}

static struct path_line_list lines_of(struct path_site_list sites) {
    struct path_line_list lines = {0};
    FOR_EACH (site, sites) {
        struct origin origin = action_origin(site.agent, site.site);
        enum risc risc = site.agent->kernel ? site.agent->kernel->risc : RISC_STAND_IN;
        for (unsigned kind = 0; kind < TIME_KINDS; kind++) {
            if (site.spent[kind] > 0)
                add_line(&lines, (struct path_line){origin, risc, kind, site.spent[kind]});
        }
    }
    list_sort(&lines, compare_lines);
    return lines;
}

struct critical_path critical_path_find(const struct replay *replay) {
    g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
    struct path_walk walk = {replay, .positions = positions};
    struct position at = {replay->last_agent,
                          replay->recording->actions[replay->last_agent].count - 1};
    for (;;) {
        if (replay->times[at.agent][at.action].cause_agent != NO_AGENT) {
            at = follow_wait(&walk, at);
            continue;
        }
        count_action(&walk, at);
        if (at.action-- == 0)
            break;
    }
    walk.path.lines = lines_of(walk.sites);
    list_clear(&walk.sites);
    return walk.path;
}
