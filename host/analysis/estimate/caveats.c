#include "host/analysis/estimate/caveats.h"

#include "host/analysis/estimate/wording.h"

enum {
    MANY_READERS = 4, /* of one L1 */
    MANY_CORES = 16,
    MANY_WRITES = 16,
    SHORT_LAUNCH = 10000, /* cycles */
    DEFAULT_CHANNEL = 1,
};

/* What the transfers of a launch are like. */
struct traffic {
    unsigned most_readers; /* of one core's L1, other than itself */
    unsigned dram_users;
    unsigned multicasters;
    bool multicasts_on_noc_1;
    bool chooses_channels;
};

static void add_traffic(struct traffic *traffic, unsigned *readers, const struct agent *agent,
                        struct action_list actions) {
    bool reads_from[CRADLE_MAX_CORES] = {0};
    bool uses_dram = false, multicasts = false;
    for (const struct action *action = actions.items; action < actions.items + actions.count;
         action++) {
        const struct send_action *send = &action->send;
        if (action->kind != ACTION_SEND)
            continue;
        bool reads = op_kind(send->op) == CRADLE_READ, is_multicast = send->op & CRADLE_MULTICAST;
        if (reads && node_is_core(send->node) && send->node != agent->core)
            reads_from[send->node] = true;
        uses_dram |= !node_is_core(send->node);
        multicasts |= is_multicast;
        traffic->multicasts_on_noc_1 |= is_multicast && op_noc(send->op) == 1;
        traffic->chooses_channels |= !is_multicast && op_vc(send->op) != DEFAULT_CHANNEL;
    }
    for (unsigned core = 0; core < CRADLE_MAX_CORES; core++) {
        readers[core] += reads_from[core];
        traffic->most_readers = MAX(traffic->most_readers, readers[core]);
    }
    traffic->dram_users += uses_dram;
    traffic->multicasters += multicasts;
}

static struct traffic traffic_of(const struct recording *recording) {
    struct traffic traffic = {0};
    unsigned readers[CRADLE_MAX_CORES] = {0};
    for (unsigned agent = 0; agent < recording->map->risc_count; agent++)
        add_traffic(&traffic, readers, &recording->map->agents[agent], recording->actions[agent]);
    return traffic;
}

static void add_untimed(GString *names, struct origin origin) {
    g_autofree char *name = estimate_line_name(origin);
    g_string_append_printf(names, "%s%s", names->len ? ", " : "", name);
}

static void add_stand_ins(struct caveat_list *caveats, const struct program *program) {
    g_autoptr(GString) names = g_string_new(NULL);
    FOR_EACH (stand_in, program->stand_ins) {
        if (stand_in->cycles == 0)
            add_untimed(names, stand_in->origin);
    }
    const char *help = names->len ? ". A feed, a drain or a forward can state its `cycles`" : "";
    FOR_EACH (kernel, program->kernels) {
        if (kernel->risc == RISC_STAND_IN)
            add_untimed(names, (struct origin){kernel->path, 0});
    }
    if (names->len > 0)
        list_add(caveats, g_strconcat("a stand-in's time is unknown, and counts as none: ",
                                      names->str, help, NULL));
}

/* Less could not move the estimate by much. */
static bool matters(const struct replay *replay, uint64_t cycles) {
    return cycles * 5 >= replay->end;
}

void caveats_find(const struct replay *replay, const struct critical_path *path,
                  struct launch_estimate *launch) {
    const struct recording *recording = replay->recording;
    const struct launch_map *map = recording->map;
    const struct traffic traffic = traffic_of(recording);
    const bool on_wormhole = board_is_wormhole(map->chip->board);
    const bool moves = matters(replay, path->transfer + path->latency);
    const struct {
        bool applies;
        const char *text;
    } caveats[] = {
        {replay->deadlocked, "a wait could not end in the model, and was cut short: the estimate "
                             "may be far off, or a card may hang, since its queues are shallower"},
        {launch->bound.kind == BOUND_ISSUE,
         "the card's cost of a call varies with the code around it, by up to a third"},
        {moves && traffic.most_readers >= MANY_READERS,
         "many cores read one core's L1: the card is often slower than the model"},
        {traffic.multicasters > 1 &&
             matters(replay, whole_cycles(replay->network->multicast_waits)),
         "multicasts compete for links: the card retries them at random, and may be far slower "
         "or quicker"},
        {on_wormhole && recording->repeated_dram_writes >= MANY_WRITES,
         "short writes repeat one DRAM address: a Wormhole may take several times as long"},
        {moves && map->chip->board->dram_bank_count % 2 && traffic.dram_users >= MANY_CORES,
         "which DRAM bank is fused off differs from card to card, and the traffic with it"},
        {launch->cycles < SHORT_LAUNCH,
         "the launch is short: on a card, cold caches and cores that start apart add to it"},
        {recording->polls_by_hand,
         "a kernel stores a flag or polls by hand: a store is taken to come at its RISC's next "
         "call, a tight loop to end as soon as it could, and one that backs off to do so as often as it did in this run"},
        {recording->polls_by_reads,
         "a loop polls with NOC reads: their traffic and the last round trip are left out"},
        {recording->prints, "a kernel prints: that takes Cradle's instructions here, and on a card "
                            "far longer, or no time if printing is off"},
        {recording->reads_wall_clock,
         "a kernel reads the wall clock, which is not the card's: a wait on it "
         "counts for too few cycles"},
        {recording->loads_cb_counters,
         "a kernel loads a buffer's counter: it is taken to wait for all the pages that it saw"},
        {matters(replay, path->untested),
         "no measurement has tested the model on flushes or transaction ids"},
        {moves && traffic.chooses_channels,
         "no measurement has tested the model on chosen virtual channels"},
        {moves && traffic.multicasts_on_noc_1,
         "no measurement has tested the model on multicasts on NOC 1"},
        {matters(replay, path->instructions),
         "instructions are those of stock GCC, weighed by class; no measurement has tested that"},
        {matters(replay, path->compute),
         "compute costs a figure for each class of tile work, from few measurements"},
    };
    add_stand_ins(&launch->caveats, map->program);
    for (unsigned i = 0; i < G_N_ELEMENTS(caveats); i++) {
        if (caveats[i].applies)
            list_add(&launch->caveats, g_strdup(caveats[i].text));
    }
}
