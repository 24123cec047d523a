#include "host/analysis/stats/stats.h"

const struct flow_names FLOW_NAMES[FLOW_KINDS] = {
    [FLOW_READ] = {"reads", "bytes_read"},
    [FLOW_WRITE] = {"writes", "bytes_written"},
    [FLOW_INCREMENT] = {"increments", NULL},
};

const unsigned WORK_ORDER[WORK_KINDS] = {WORK_UNPACKED, MATH_COPY,   MATH_ELTWISE, MATH_MATMUL,
                                         MATH_REDUCE,   WORK_PHASES, MATH_SFPU,    WORK_PACKED};

const char *work_name(unsigned kind) {
    static const char *const NAMES[WORK_KINDS] = {
        [MATH_COPY] = "copy",         [MATH_ELTWISE] = "eltwise", [MATH_MATMUL] = "matmul",
        [MATH_REDUCE] = "reduce",     [MATH_SFPU] = "sfpu",       [WORK_PHASES] = "phases",
        [WORK_UNPACKED] = "unpacked", [WORK_PACKED] = "packed",
    };
    return NAMES[kind % WORK_KINDS];
}

static void kernel_stats_free(struct kernel_stats *kernel) {
    g_free(kernel->name);
    list_clear(&kernel->opcodes);
    FOR_EACH (risc, kernel->riscs)
        list_clear(&risc.traffic);
    list_clear(&kernel->riscs);
    g_free(kernel);
}

struct stats *stats_new(void) {
    return g_new0(struct stats, 1);
}

void stats_free(struct stats *stats) {
    list_clear_with(&stats->kernels, kernel_stats_free);
    list_clear(&stats->hashes);
    g_free(stats);
}

struct kernel_stats *stats_add_kernel(struct stats *stats) {
    struct kernel_stats *kernel = g_new0(struct kernel_stats, 1);
    list_add(&stats->kernels, kernel);
    return kernel;
}

struct kernel_totals kernel_totals(const struct kernel_stats *kernel) {
    struct kernel_totals totals = {0};
    for (unsigned i = 0; i < kernel->riscs.count; i++) {
        const struct risc_stats *risc = &kernel->riscs.items[i];
        totals.instructions += risc->instructions;
        totals.least = i == 0 ? risc->instructions : MIN(totals.least, risc->instructions);
        totals.most = MAX(totals.most, risc->instructions);
        totals.stack_bytes = MAX(totals.stack_bytes, risc->stack_bytes);
        totals.unfinished += !risc->finished;
        for (unsigned kind = 0; kind < WORK_KINDS; kind++)
            totals.tiles[kind] += risc->tiles[kind];
        for (unsigned noc = 0; noc < CRADLE_NOCS; noc++) {
            for (unsigned kind = 0; kind < FLOW_KINDS; kind++)
                flow_add(&totals.flows[noc][kind], risc->flows[noc][kind]);
        }
    }
    return totals;
}

struct flow flow_on_all_nocs(const struct flow flows[CRADLE_NOCS][FLOW_KINDS],
                             enum flow_kind kind) {
    struct flow sum = {0};
    for (unsigned noc = 0; noc < CRADLE_NOCS; noc++)
        flow_add(&sum, flows[noc][kind]);
    return sum;
}

void stats_add_hash(struct stats *stats, const struct tensor *tensor,
                    const struct tensor_view *view) {
    const struct named_count hash = {g_intern_string(tensor->name), tensor_hash(tensor, view)};
    list_add(&stats->hashes, hash);
}

static void write_text(struct text_buffer *out, const void *stats) {
    stats_write(out, stats);
}

static void add_json(json_t *report, const void *stats) {
    json_object_set_new(report, "riscs", stats_json(stats));
}

const struct section_class STATS_SECTION = {write_text, add_json, (GDestroyNotify)stats_free};
