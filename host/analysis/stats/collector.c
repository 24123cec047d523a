#include "host/analysis/stats/collector.h"

#include <string.h>

#include "host/base/numbers.h"
#include "host/image/opcodes.h"

/* One RISC's traffic during a launch, in tables that are quick to add to. */
struct ledger {
    struct flow sent[CRADLE_NOCS][FLOW_KINDS];
    struct flow by_node[CRADLE_NOCS][NODE_COUNT][FLOW_KINDS];
};

struct stats_collector {
    struct stats *stats;

    /* Of the launch under way. */
    const struct launch_map *map;
    unsigned first_kernel; /* in the stats */
    struct ledger *ledgers;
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

enum flow_kind transfer_kind(const struct issue_event *issue) {
    unsigned kind = op_kind(issue->op);
    return kind == CRADLE_READ ? FLOW_READ : kind == CRADLE_INCREMENT ? FLOW_INCREMENT : FLOW_WRITE;
}

uint32_t transfer_bytes(const struct issue_event *issue) {
    const uint32_t all_enables = (1U << sizeof(uint32_t)) - 1;
    unsigned kind = op_kind(issue->op);
    if (kind == CRADLE_INLINE_WRITE)
        return (uint32_t)__builtin_popcount(issue->size & all_enables);
    return kind == CRADLE_INCREMENT ? 0 : issue->size;
}

static void hear_issue(void *context, const struct event *event, uint64_t index) {
    (void)index;
    const struct stats_collector *collector = context;
    const struct issue_event *issue = (const struct issue_event *)event;
    struct ledger *ledger = &collector->ledgers[event->agent];
    uint8_t noc = op_noc(issue->op);
    const struct flow one = {1, transfer_bytes(issue)};
    flow_add(&ledger->by_node[noc][issue->node][transfer_kind(issue)], one);
    if (issue->siblings == 0)
        flow_add(&ledger->sent[noc][transfer_kind(issue)], one);
}

static GArray *routes_in_use(const struct ledger *ledger) {
    static const struct flow UNUSED[FLOW_KINDS];
    GArray *routes = g_array_new(FALSE, FALSE, sizeof(struct route));
    for (unsigned noc = 0; noc < CRADLE_NOCS; noc++) {
        for (unsigned node = 0; node < NODE_COUNT; node++) {
            struct route route = {.noc = noc, .node = node};
            memcpy(route.flows, ledger->by_node[noc][node], sizeof route.flows);
            if (memcmp(route.flows, UNUSED, sizeof UNUSED) != 0)
                g_array_append_val(routes, route);
        }
    }
    return routes;
}

static struct kernel_stats *kernel_of(const struct stats_collector *collector,
                                      const struct agent *agent) {
    unsigned position = 0;
    while (collector->map->program->kernels.items[position] != agent->kernel)
        position++;
    return collector->stats->kernels->pdata[collector->first_kernel + position];
}

static void hear_summary(void *context, const struct event *event, uint64_t index) {
    (void)index;
    const struct stats_collector *collector = context;
    const struct summary_event *summary = (const struct summary_event *)event;
    const struct agent *agent = &collector->map->agents[event->agent];
    const struct ledger *ledger = &collector->ledgers[event->agent];
    struct risc_stats risc = {
        .core = agent->core,
        .finished = summary->outcome == RISC_EXITED,
        .instructions = join_words(summary->instructions_high, summary->instructions_low),
        .stack_bytes = summary->stack_bytes,
        .routes = routes_in_use(ledger),
    };
    memcpy(risc.flows, ledger->sent, sizeof risc.flows);
    g_array_append_val(kernel_of(collector, agent)->riscs, risc);
}

static int compare_opcodes(const void *one, const void *other) {
    return strcmp(((const struct instruction *)one)->name,
                  ((const struct instruction *)other)->name);
}

static void count_opcodes(const struct image *image, GArray *opcodes) {
    AUTO_LIST struct instruction_list instructions = image_decode(image);
    list_sort(&instructions, compare_opcodes);
    const struct instruction *sorted = instructions.items;
    for (unsigned first = 0, end = 0; first < instructions.count; first = end) {
        while (end < instructions.count && compare_opcodes(&sorted[first], &sorted[end]) == 0)
            end++;
        const struct named_count opcode = {g_intern_string(sorted[first].name), end - first};
        g_array_append_val(opcodes, opcode);
    }
}

static void add_kernels(struct stats_collector *collector, const struct launch_map *map) {
    collector->first_kernel = collector->stats->kernels->len;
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
        count_opcodes(agent->image, kernel_of(collector, agent)->opcodes);
        collector->stats->compiler = agent->image->compiler;
    }
}

static bool begin(void *context, const struct launch_map *map, struct launch_request *request,
                  GError **error) {
    (void)error;
    struct stats_collector *collector = context;
    collector->map = map;
    collector->ledgers = g_new0(struct ledger, map->risc_count);
    collector->stats->chip = *map->chip;
    collector->stats->program_count = map->program_count;
    collector->stats->sanitized = request->has_hooks;
    add_kernels(collector, map);
    request->flags |= LAUNCH_LOG | LAUNCH_COUNT;
    launch_request_listen(request,
                          (struct listener){EVENT_BIT(EVENT_ISSUE), hear_issue, collector});
    launch_request_listen(request,
                          (struct listener){EVENT_BIT(EVENT_SUMMARY), hear_summary, collector});
    return true;
}

static void end(void *context) {
    struct stats_collector *collector = context;
    g_clear_pointer(&collector->ledgers, g_free);
}

struct observer stats_collector_observer(struct stats_collector *collector) {
    return (struct observer){begin, end, collector};
}
