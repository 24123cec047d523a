#include "host/launch/map.h"

#include "host/launch/config.h"

static void add_region(struct scene *scene, unsigned node, struct region region) {
    if (region.end > region.start)
        g_array_append_val(scene->regions[node], region);
}

static void add_riscs(GArray *agents, const struct program *program, const GPtrArray *images,
                      unsigned core) {
    for (enum risc risc = 0; risc < RISCS_PER_CORE; risc++) {
        for (unsigned i = 0; i < program->kernels->len; i++) {
            const struct kernel *kernel = program->kernels->pdata[i];
            int position = kernel->risc == risc ? core_list_find(&kernel->cores, core) : -1;
            struct agent agent = {core, (unsigned)position, kernel, images->pdata[i], NULL};
            if (position >= 0)
                g_array_append_val(agents, agent);
        }
    }
}

static void add_stand_ins(GArray *agents, const struct program *program, unsigned core) {
    for (unsigned i = 0; i < program->stand_ins->len; i++) {
        const struct stand_in *stand_in = program->stand_ins->pdata[i];
        int position = core_list_find(&stand_in->cores, core);
        struct agent agent = {core, (unsigned)position, NULL, NULL, stand_in};
        if (position >= 0)
            g_array_append_val(agents, agent);
    }
}

static void cast_agents(struct scene *scene, const GPtrArray *images) {
    GArray *agents = g_array_new(FALSE, FALSE, sizeof(struct agent));
    for (unsigned core = 0; core < scene->chip->core_count; core++)
        add_riscs(agents, scene->program, images, core);
    scene->risc_count = agents->len;
    for (unsigned core = 0; core < scene->chip->core_count; core++)
        add_stand_ins(agents, scene->program, core);
    scene->agent_count = agents->len;
    scene->agents = (struct agent *)g_array_free(agents, FALSE);
}

/*
 * A core without a shard still has the tensor's addresses set aside, and programs do use them
 * there, as a multicast's target for one. So only a bank of the tensor gets a guard.
 */
static void add_tensor(struct scene *scene, const struct tensor *tensor) {
    for (unsigned i = 0; i < tensor->spread.banks.count; i++) {
        unsigned node = tensor->spread.banks.cores[i];
        uint32_t end = tensor->address + tensor_extent(tensor, node);
        add_region(scene, node,
                   (struct region){REGION_TENSOR, tensor->address, end, .tensor = tensor});
        if (tensor->shard.strategy == SHARD_NONE || end > tensor->address)
            add_region(scene, node,
                       (struct region){REGION_PAST_TENSOR, end,
                                       tensor->address + tensor->bank_bytes, .tensor = tensor});
    }
}

static void add_cb(struct scene *scene, const struct cb *cb) {
    uint32_t end = cb->address + cb->total_bytes;
    for (unsigned i = 0; i < cb->cores.count; i++) {
        unsigned core = cb->cores.cores[i];
        add_region(scene, core, (struct region){REGION_CB, cb->address, end, .cb = cb});
        add_region(scene, core,
                   (struct region){REGION_PAST_CB, end, end + cb->guard_bytes, .cb = cb});
    }
}

static void add_semaphore(struct scene *scene, const struct semaphore *semaphore) {
    uint32_t start = config_semaphore(scene->chip->board, semaphore->id);
    struct region region = {REGION_SEMAPHORE, start, start + CRADLE_SEMAPHORE_STRIDE,
                            .semaphore = semaphore};
    for (unsigned i = 0; i < semaphore->cores.count; i++)
        add_region(scene, semaphore->cores.cores[i], region);
}

static void add_args(struct scene *scene, const struct agent *agent) {
    struct arg_layout args = config_args(scene->chip->board, agent);
    add_region(scene, agent->core,
               (struct region){REGION_ARGS, args.own_start, args.own_end, .agent = agent});
    add_region(
        scene, agent->core,
        (struct region){REGION_COMMON_ARGS, args.common_start, args.common_end, .agent = agent});
}

static int by_start(const void *left, const void *right) {
    const struct region *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

static void map_regions(struct scene *scene) {
    const struct program *program = scene->program;
    uint32_t zeros = scene->chip->board->zeros_base;
    for (unsigned node = 0; node < NODE_COUNT; node++)
        scene->regions[node] = g_array_new(FALSE, FALSE, sizeof(struct region));
    for (unsigned core = 0; core < scene->chip->core_count; core++)
        add_region(scene, core, (struct region){REGION_ZEROS, zeros, zeros + ZEROS_BYTES, {NULL}});
    for (unsigned i = 0; i < program->cbs->len; i++)
        add_cb(scene, program->cbs->pdata[i]);
    for (unsigned i = 0; i < scene->test_case->tensors->len; i++)
        add_tensor(scene, scene->test_case->tensors->pdata[i]);
    for (unsigned i = 0; i < program->semaphores->len; i++)
        add_semaphore(scene, program->semaphores->pdata[i]);
    for (unsigned i = 0; i < scene->risc_count; i++)
        add_args(scene, &scene->agents[i]);
    for (unsigned node = 0; node < NODE_COUNT; node++)
        g_array_sort(scene->regions[node], by_start);
}

struct scene *scene_new(const struct test_case *test_case, unsigned program_index,
                        const GPtrArray *images) {
    struct scene *scene = g_new0(struct scene, 1);
    scene->test_case = test_case;
    scene->chip = &test_case->chip;
    scene->program = test_case->programs->pdata[program_index];
    scene->program_index = program_index;
    cast_agents(scene, images);
    map_regions(scene);
    return scene;
}

void scene_free(struct scene *scene) {
    for (unsigned node = 0; node < NODE_COUNT; node++)
        g_array_unref(scene->regions[node]);
    g_free(scene->agents);
    g_free(scene);
}

static bool is_closer(const struct region *region, const struct region *than) {
    if (!than || region_is_guard(region) != region_is_guard(than))
        return !than || region_is_guard(than);
    return region->end - region->start < than->end - than->start;
}

const struct region *scene_region_at(const struct scene *scene, unsigned node, uint32_t address) {
    const struct region *best = NULL;
    for (unsigned i = 0; node < NODE_COUNT && i < scene->regions[node]->len; i++) {
        const struct region *region = &g_array_index(scene->regions[node], struct region, i);
        if (region->start > address)
            break;
        if (address < region->end && is_closer(region, best))
            best = region;
    }
    return best;
}
