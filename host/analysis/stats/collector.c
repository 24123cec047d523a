#include "host/analysis/stats/collector.h"

#include <string.h>

#include "host/base/numbers.h"
#include "host/image/opcodes.h"

/* One RISC's traffic or tiles during a launch, in tables that are quick to add to. */
struct risc_counters {
    struct flow sent[CRADLE_NOCS][FLOW_KINDS];
    struct flow by_node[CRADLE_NOCS][NODE_COUNT][FLOW_KINDS];
    uint64_t tiles[WORK_KINDS];
};

struct stats_collector {
    struct stats *stats;

    /* Of the launch under way. */
    const struct launch_map *map;
    unsigned first_kernel; /* in the stats */
    struct risc_counters *counters;
};

struct stats_collector *stats_collector_new(cradle_report *report) {
    struct stats_collector *collector = g_new0(struct stats_collector, 1);
    collector->stats = stats_new();
    report_set_section(report, &STATS_SECTION, collector->stats);
    return collector;
}

void stats_collector_free(struct stats_collector *collector) {
    g_free(collector);
}

enum flow_kind flow_kind_of(const struct issue_event *issue) {
    unsigned kind = op_kind(issue->op);
    return kind == CRADLE_READ ? FLOW_READ : kind == CRADLE_INCREMENT ? FLOW_INCREMENT : FLOW_WRITE;
}

uint32_t flow_bytes_of(const struct issue_event *issue) {
    const uint32_t all_enables = (1U << sizeof(uint32_t)) - 1;
    unsigned kind = op_kind(issue->op);
    if (kind == CRADLE_INLINE_WRITE)
        return (uint32_t)__builtin_popcount(issue->size & all_enables);
    return kind == CRADLE_INCREMENT ? 0 : issue->size;
}

static void on_issue(void *context, const struct event *event, uint64_t index) {
    (void)index;
    const struct stats_collector *collector = context;
    const struct issue_event *issue = (const struct issue_event *)event;
    struct risc_counters *counters = &collector->counters[event->agent];
    uint8_t noc = op_noc(issue->op);
    const struct flow one = {1, flow_bytes_of(issue)};
    flow_add(&counters->by_node[noc][issue->node][flow_kind_of(issue)], one);
    if (issue->siblings == 0)
        flow_add(&counters->sent[noc][flow_kind_of(issue)], one);
}

static void on_step(void *context, const struct event *event, uint64_t index) {
    (void)index;
    const struct stats_collector *collector = context;
    const struct tensix_step *step = &((const struct step_event *)event)->step;
    uint64_t *tiles = collector->counters[event->agent].tiles;
    if (step_moves_tile(step))
        tiles[step->kind == STEP_UNPACK ? WORK_UNPACKED : WORK_PACKED]++;
    if (step->kind != STEP_MATH || step->math.unit >= MATH_UNITS)
        return;
    tiles[step->math.unit]++;
    if (step->math.unit != MATH_SFPU)
        tiles[WORK_PHASES] += step->math.phases;
}

static struct node_traffic_list traffic_by_node(const struct risc_counters *counters) {
    static const struct flow UNUSED[FLOW_KINDS];
    struct node_traffic_list traffic = {0};
    for (unsigned noc = 0; noc < CRADLE_NOCS; noc++) {
        for (unsigned node = 0; node < NODE_COUNT; node++) {
            struct node_traffic entry = {.noc = noc, .node = node};
            memcpy(entry.flows, counters->by_node[noc][node], sizeof entry.flows);
            if (memcmp(entry.flows, UNUSED, sizeof UNUSED) != 0)
                list_add(&traffic, entry);
        }
    }
    return traffic;
}

static struct kernel_stats *kernel_of(const struct stats_collector *collector,
                                      const struct agent *agent) {
    unsigned position = 0;
    while (collector->map->program->kernels.items[position] != agent->kernel)
        position++;
    return collector->stats->kernels.items[collector->first_kernel + position];
}

static void on_summary(void *context, const struct event *event, uint64_t index) {
    (void)index;
    const struct stats_collector *collector = context;
    const struct summary_event *summary = (const struct summary_event *)event;
    const struct agent *agent = &collector->map->agents[event->agent];
    const struct risc_counters *counters = &collector->counters[event->agent];
    struct risc_stats risc = {
        .core = agent->core,
        .finished = summary->outcome == RISC_EXITED,
        .instructions = join_words(summary->instructions_high, summary->instructions_low),
        .stack_bytes = summary->stack_bytes,
        .traffic = traffic_by_node(counters),
    };
    memcpy(risc.flows, counters->sent, sizeof risc.flows);
    memcpy(risc.tiles, counters->tiles, sizeof risc.tiles);
    list_add(&kernel_of(collector, agent)->riscs, risc);
}

static int compare_opcodes(const void *one, const void *other) {
    return strcmp(((const struct instruction *)one)->name,
                  ((const struct instruction *)other)->name);
}

static void count_opcodes(const struct image *image, struct named_count_list *opcodes) {
    AUTO_LIST struct instruction_list instructions = image_decode(image);
    list_sort(&instructions, compare_opcodes);
    const struct instruction *sorted = instructions.items;
    for (unsigned first = 0, end = 0; first < instructions.count; first = end) {
        while (end < instructions.count && compare_opcodes(&sorted[first], &sorted[end]) == 0)
            end++;
        const struct named_count opcode = {g_intern_string(sorted[first].name), end - first};
        list_add(opcodes, opcode);
    }
}

static void add_kernels(struct stats_collector *collector, const struct launch_map *map) {
    collector->first_kernel = collector->stats->kernels.count;
    for (unsigned i = 0; i < map->program->kernels.count; i++) {
        const struct kernel *source = map->program->kernels.items[i];
        struct kernel_stats *kernel = stats_add_kernel(collector->stats);
        kernel->name = g_path_get_basename(source->path);
        kernel->program = map->program_index;
        kernel->risc = source->risc;
    }
    for (unsigned i = 0; i < map->risc_count; i++) {
        const struct agent *agent = &map->agents[i];
        if (agent->position > 0)
            continue;
        kernel_of(collector, agent)->code_bytes = agent->image->code_bytes;
        count_opcodes(agent->image, &kernel_of(collector, agent)->opcodes);
        collector->stats->compiler = agent->image->compiler;
    }
}

static bool begin(void *context, const struct launch_map *map, struct launch_request *request,
                  GError **error) {
    (void)error;
    struct stats_collector *collector = context;
    collector->map = map;
    collector->counters = g_new0(struct risc_counters, map->risc_count);
    collector->stats->chip = *map->chip;
    collector->stats->program_count = map->program_count;
    add_kernels(collector, map);
    request->flags |= LAUNCH_LOG | LAUNCH_COUNT;
    launch_request_listen(request, (struct listener){EVENT_BIT(EVENT_ISSUE), on_issue, collector});
    launch_request_listen(request, (struct listener){EVENT_BIT(EVENT_STEP), on_step, collector});
    launch_request_listen(request,
                          (struct listener){EVENT_BIT(EVENT_SUMMARY), on_summary, collector});
    return true;
}

static void end(void *context) {
    struct stats_collector *collector = context;
    g_clear_pointer(&collector->counters, g_free);
}

struct observer stats_collector_observer(struct stats_collector *collector) {
    return (struct observer){begin, end, collector};
}
