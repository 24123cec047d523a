#include "host/launch/map.h"

#include "host/launch/config.h"
#include "host/launch/harts.h"

static void add_region(struct launch_map *map, unsigned node, struct region region) {
    if (region.end > region.start)
        list_add(&map->regions[node], region);
}

struct agent_list LIST_OF(struct agent);

static void add_riscs(struct agent_list *agents, const struct program *program,
                      struct image_list images, unsigned core) {
    for (enum risc risc = 0; risc < RISCS_PER_CORE; risc++) {
        for (unsigned i = 0; i < program->kernels.count; i++) {
            const struct kernel *kernel = program->kernels.items[i];
            int position = kernel->risc == risc ? core_list_find(&kernel->cores, core) : -1;
            struct agent agent = {core, (unsigned)position, kernel, images.items[i], NULL, 0};
            if (position >= 0)
                list_add(agents, agent);
        }
    }
}

static void add_stand_ins(struct agent_list *agents, const struct program *program, unsigned core) {
    for (unsigned i = 0; i < program->stand_ins.count; i++) {
        const struct stand_in *stand_in = program->stand_ins.items[i];
        int position = core_list_find(&stand_in->cores, core);
        struct agent agent = {core, (unsigned)position, NULL, NULL, stand_in, 0};
        if (position >= 0)
            list_add(agents, agent);
    }
}

static void list_agents(struct launch_map *map, struct image_list images) {
    struct agent_list agents = {0};
    for (unsigned core = 0; core < map->chip->core_count; core++)
        add_riscs(&agents, map->program, images, core);
    map->risc_count = agents.count;
    for (unsigned core = 0; core < map->chip->core_count; core++)
        add_stand_ins(&agents, map->program, core);
    map->agent_count = agents.count;
    map->agents = agents.items;
}

static bool runs_a_kernel(const struct launch_map *map, unsigned node) {
    for (unsigned i = 0; i < map->risc_count; i++) {
        if (map->agents[i].core == node)
            return true;
    }
    return false;
}

/*
 * A core without a shard still has the tensor's addresses set aside, and programs do use them
 * there, as a multicast's target for one. So only a bank of the tensor gets a guard. Likewise, a
 * small interleaved tensor is how tt-metal's examples give a kernel scratch on whichever core.
 */
static void add_tensor(struct launch_map *map, const struct tensor *tensor) {
    for (unsigned i = 0; i < tensor->distribution.banks.count; i++) {
        unsigned node = tensor->distribution.banks.cores[i];
        uint32_t end = tensor->address + tensor_extent(tensor, node);
        add_region(map, node,
                   (struct region){REGION_TENSOR, tensor->address, end, .tensor = tensor});
        bool is_empty = end == tensor->address;
        if (is_empty && tensor->shard.strategy != SHARD_NONE)
            continue;
        enum region_kind rest =
            is_empty && runs_a_kernel(map, node) ? REGION_SCRATCH : REGION_PAST_TENSOR;
        add_region(
            map, node,
            (struct region){rest, end, tensor->address + tensor->bank_bytes, .tensor = tensor});
    }
}

static void add_cb(struct launch_map *map, const struct cb *cb) {
    uint32_t end = cb->address + cb->total_bytes;
    for (unsigned i = 0; i < cb->cores.count; i++) {
        unsigned core = cb->cores.cores[i];
        add_region(map, core, (struct region){REGION_CB, cb->address, end, .cb = cb});
        add_region(map, core,
                   (struct region){REGION_PAST_CB, end, end + cb->guard_bytes, .cb = cb});
    }
}

static void add_scratchpad(struct launch_map *map, const struct scratchpad *pad) {
    uint32_t end = pad->address + pad->bytes;
    struct region own = {REGION_SCRATCHPAD, pad->address, end, .scratchpad = pad};
    struct region guard = {REGION_PAST_SCRATCHPAD, end, end + pad->guard_bytes, .scratchpad = pad};
    for (unsigned i = 0; i < pad->cores.count; i++) {
        add_region(map, pad->cores.cores[i], own);
        add_region(map, pad->cores.cores[i], guard);
    }
}

static void add_semaphore(struct launch_map *map, const struct semaphore *semaphore) {
    uint32_t start = config_semaphore(map->chip->board, semaphore->id);
    struct region region = {REGION_SEMAPHORE, start, start + CRADLE_SEMAPHORE_STRIDE,
                            .semaphore = semaphore};
    for (unsigned i = 0; i < semaphore->cores.count; i++)
        add_region(map, semaphore->cores.cores[i], region);
}

static void add_args(struct launch_map *map, const struct agent *agent) {
    struct config_arg_layout args = config_args(map->chip->board, agent);
    add_region(map, agent->core,
               (struct region){REGION_ARGS, args.own_start, args.own_end, .agent = agent});
    add_region(
        map, agent->core,
        (struct region){REGION_COMMON_ARGS, args.common_start, args.common_end, .agent = agent});
}

static int by_start(const void *left, const void *right) {
    const struct region *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

static void list_regions(struct launch_map *map) {
    const struct program *program = map->program;
    uint32_t zeros = map->chip->board->zeros_base;
    for (unsigned core = 0; core < map->chip->core_count; core++)
        add_region(map, core, (struct region){REGION_ZEROS, zeros, zeros + ZEROS_BYTES, {NULL}});
    FOR_EACH (cb, program->cbs)
        add_cb(map, cb);
    FOR_EACH (scratchpad, program->scratchpads)
        add_scratchpad(map, scratchpad);
    FOR_EACH (tensor, map->tensors)
        add_tensor(map, tensor);
    FOR_EACH (semaphore, program->semaphores)
        add_semaphore(map, semaphore);
    for (unsigned i = 0; i < map->risc_count; i++) {
        if (!kernel_is_later_thread(map->agents[i].kernel))
            add_args(map, &map->agents[i]);
    }
    for (unsigned node = 0; node < NODE_COUNT; node++)
        list_sort(&map->regions[node], by_start);
}

struct launch_map *launch_map_new(const struct program *program, struct tensor_list tensors,
                                  struct image_list images) {
    struct launch_map *map = g_atomic_rc_box_new0(struct launch_map);
    map->chip = program->chip;
    map->program = program_ref(program);
    map->images = images;
    map->program_count = 1;
    FOR_EACH (tensor, tensors)
        list_add(&map->tensors, tensor_ref(tensor));
    list_agents(map, images);
    harts_assign(map);
    list_regions(map);
    return map;
}

const struct launch_map *launch_map_ref(const struct launch_map *map) {
    return g_atomic_rc_box_acquire((struct launch_map *)map);
}

static void launch_map_clear(void *data) {
    struct launch_map *map = data;
    for (unsigned node = 0; node < NODE_COUNT; node++)
        list_clear(&map->regions[node]);
    g_free(map->agents);
    list_clear_with(&map->images, image_free);
    list_clear_with(&map->tensors, tensor_unref);
    program_unref(map->program);
}

void launch_map_unref(const struct launch_map *map) {
    g_atomic_rc_box_release_full((struct launch_map *)map, launch_map_clear);
}

struct risc_range launch_map_core_riscs(const struct launch_map *map, unsigned risc) {
    unsigned core = map->agents[risc].core;
    struct risc_range range = {risc, risc + 1};
    while (range.first > 0 && map->agents[range.first - 1].core == core)
        range.first--;
    while (range.end < map->risc_count && map->agents[range.end].core == core)
        range.end++;
    return range;
}

unsigned launch_map_sibling(const struct launch_map *map, unsigned agent, enum risc risc) {
    struct risc_range range = launch_map_core_riscs(map, agent);
    for (unsigned sibling = range.first; sibling < range.end; sibling++) {
        if (map->agents[sibling].kernel->risc == risc)
            return sibling;
    }
    return NO_AGENT;
}

static bool is_closer(const struct region *region, const struct region *than) {
    if (!than || region_is_guard(region) != region_is_guard(than))
        return !than || region_is_guard(than);
    return region->end - region->start < than->end - than->start;
}

const struct region *launch_map_region_at(const struct launch_map *map, unsigned node,
                                          uint32_t address) {
    const struct region *best = NULL;
    for (unsigned i = 0; node < NODE_COUNT && i < map->regions[node].count; i++) {
        const struct region *region = &map->regions[node].items[i];
        if (region->start > address)
            break;
        if (address < region->end && is_closer(region, best))
            best = region;
    }
    return best;
}
