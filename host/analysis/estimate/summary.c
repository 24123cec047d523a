#include "host/analysis/estimate/summary.h"

enum time_kind time_kind_of(const struct recording *recording, const struct action *action) {
    static const enum time_kind WAITS[] = {
        [COUNTER_PUSHED] = TIME_PAGES,       [COUNTER_POPPED] = TIME_ROOM,
        [COUNTER_WORD] = TIME_SIGNAL,        [COUNTER_CHANNEL] = TIME_THREADS,
        [COUNTER_FREE_BANKS] = TIME_THREADS, [COUNTER_MAIL] = TIME_THREADS,
        [COUNTER_STORES] = TIME_SIGNAL,
    };
    switch (action->kind) {
    case ACTION_SEND:
        return TIME_ISSUE;
    case ACTION_BARRIER:
        return TIME_BARRIER;
    case ACTION_AWAIT:
        return WAITS[recording_counter(recording, action)->kind];
    case ACTION_TILES:
        return TIME_TILES;
    default:
        return TIME_INSTRUCTIONS;
    }
}

struct origin action_origin(const struct agent *agent, uint32_t site) {
    if (!agent->kernel)
        return agent->stand_in->origin;
    AUTO_LIST struct frame_list frames = {0};
    image_frames_at(agent->image, site, &frames);
    return frames.count > 0 ? frame_origin(&frames.items[0])
                            : (struct origin){g_intern_string(agent->kernel->path), 0};
}

static void add_zone(struct zone_estimate_list *zones, const char *name, uint64_t length) {
    unsigned at = 0;
    while (at < zones->count && zones->items[at].name != name)
        at++;
    if (at == zones->count)
        list_add(zones, (struct zone_estimate){.name = name});
    zones->items[at].count++;
    zones->items[at].cycles += length;
}

static struct zone_estimate_list zones_of(const struct replay *replay, unsigned agent) {
    struct zone_estimate_list zones = {0};
    AUTO_LIST struct word_list open = {0};
    const struct action_time *times = replay->times[agent];
    for (unsigned i = 0; i < replay->recording->actions[agent].count; i++) {
        enum action_kind kind = replay_action(replay, agent, i)->kind;
        if (kind == ACTION_ZONE_BEGIN) {
            list_add(&open, i);
        } else if (kind == ACTION_ZONE_END && open.count > 0) {
            unsigned begin = open.items[--open.count];
            add_zone(&zones, replay_action(replay, agent, begin)->name,
                     times[i].end - times[begin].end);
        }
    }
    return zones;
}

static void split_time(const struct replay *replay, unsigned agent, struct risc_estimate *risc) {
    for (unsigned i = 0; i < replay->recording->actions[agent].count; i++) {
        const struct action *action = replay_action(replay, agent, i);
        risc->spent[TIME_INSTRUCTIONS] += action->cycles;
        risc->spent[time_kind_of(replay->recording, action)] += replay_length(replay, agent, i);
    }
}

static struct risc_estimate risc_of(const struct replay *replay, unsigned agent) {
    const struct launch_map *map = replay->recording->map;
    const struct kernel *kernel = map->agents[agent].kernel;
    g_autofree char *name = g_path_get_basename(kernel->path);
    struct risc_estimate risc = {
        map->agents[agent].core, kernel->risc, .kernel_name = g_intern_string(name),
        .cycles = replay_agent_end(replay, agent), .zones = zones_of(replay, agent)};
    while (map->program->kernels.items[risc.kernel] != kernel)
        risc.kernel++;
    split_time(replay, agent, &risc);
    return risc;
}

static void keep_longest(struct longest_zone_list *zones, struct longest_zone candidate) {
    unsigned at = 0;
    while (at < zones->count && zones->items[at].zone.name != candidate.zone.name)
        at++;
    if (at == zones->count)
        list_add(zones, candidate);
    else if (candidate.zone.cycles > zones->items[at].zone.cycles)
        zones->items[at] = candidate;
}

static void add_to_group(struct risc_group *group, const struct risc_estimate *risc) {
    unsigned at = group->members.count;
    while (at > 0 && group->members.items[at - 1]->core > risc->core)
        at--;
    list_insert(&group->members, at, risc);
    group->slowest = risc->cycles > group->slowest->cycles ? risc : group->slowest;
    FOR_EACH (zone, risc->zones)
        keep_longest(&group->zones, (struct longest_zone){risc, zone});
}

static bool run_alike(const struct risc_estimate *one, const struct risc_estimate *other) {
    return one->risc == other->risc && one->kernel_name == other->kernel_name;
}

static int compare_kernels(const void *one, const void *other) {
    const struct risc_group *first = one, *second = other;
    return (int)first->slowest->kernel - (int)second->slowest->kernel;
}

static struct risc_group_list groups_of(struct risc_estimate_list riscs) {
    struct risc_group_list groups = {0};
    for (unsigned i = 0; i < riscs.count; i++) {
        const struct risc_estimate *risc = &riscs.items[i];
        unsigned at = 0;
        while (at < groups.count && !run_alike(risc, groups.items[at].slowest))
            at++;
        if (at == groups.count)
            list_add(&groups, (struct risc_group){.slowest = risc});
        add_to_group(&groups.items[at], risc);
    }
    list_sort(&groups, compare_kernels);
    return groups;
}

static int compare_links(const void *one, const void *other) {
    uint64_t first = ((const struct link_estimate *)one)->busy_cycles;
    uint64_t second = ((const struct link_estimate *)other)->busy_cycles;
    return (first < second) - (first > second);
}

/* A stream loads all its links about alike. Of those, one at a tile says most. */
static const struct link_estimate *busiest_link(struct link_estimate_list links, unsigned noc) {
    enum { ALIKE = 98 }; /* per cent */
    const struct link_estimate *first = NULL;
    for (unsigned i = 0; i < links.count; i++) {
        const struct link_estimate *link = &links.items[i];
        if (link->place.noc != noc)
            continue;
        first = first ?: link;
        if (link_is_port(link->place) && link->busy_cycles * 100 >= first->busy_cycles * ALIKE)
            return link;
    }
    return first;
}

/* Posted writes may outlast the launch, and only its own time counts. */
static uint64_t busy_within(const struct launch_estimate *launch, millicycles busy) {
    return MIN(whole_cycles(busy), launch->cycles);
}

static void add_banks(struct launch_estimate *launch, const struct network *network) {
    for (unsigned bank = 0; bank < network->chip->board->dram_bank_count; bank++) {
        const struct bank_load *load = &network->banks[bank];
        launch->banks[bank] = (struct bank_estimate){busy_within(launch, load->busy), load->bytes};
        launch->dram_bytes += load->bytes;
        if (launch->banks[bank].busy_cycles > launch->banks[launch->busiest_bank].busy_cycles)
            launch->busiest_bank = bank;
    }
}

static void add_links(struct launch_estimate *launch, const struct network *network) {
    for (unsigned link = 0; link < TORUS_LINKS; link++) {
        uint64_t busy = busy_within(launch, network->links.all[link].busy);
        if (busy > 0)
            list_add(&launch->links,
                     (struct link_estimate){torus_link_place(network->timing->torus, link), busy});
    }
    list_sort(&launch->links, compare_links);
    for (unsigned noc = 0; noc < CRADLE_NOCS; noc++)
        launch->busiest_links[noc] = busiest_link(launch->links, noc);
}

static uint64_t bytes_between_cores(struct action_list actions) {
    uint64_t bytes = 0;
    for (const struct action *action = actions.items; action < actions.items + actions.count;
         action++) {
        if (action->kind == ACTION_SEND && node_is_core(action->send.node))
            bytes += action->send.bytes;
    }
    return bytes;
}

struct launch_estimate *summarize(const struct replay *replay) {
    const struct launch_map *map = replay->recording->map;
    struct launch_estimate *launch = g_new0(struct launch_estimate, 1);
    launch->program = map->program_index;
    launch->cycles = replay->end;
    for (unsigned agent = 0; agent < map->risc_count; agent++) {
        list_add(&launch->riscs, risc_of(replay, agent));
        launch->l1_bytes += bytes_between_cores(replay->recording->actions[agent]);
    }
    launch->groups = groups_of(launch->riscs);
    add_banks(launch, replay->network);
    add_links(launch, replay->network);
    return launch;
}
