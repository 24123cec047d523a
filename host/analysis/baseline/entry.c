#include "host/analysis/baseline/entry.h"

#include "host/analysis/estimate/estimate.h"

static void figure_clear(struct baseline_figure figure) {
    g_free(figure.subject);
    g_free(figure.metric);
}

struct baseline_entry *baseline_entry_new(const char *name) {
    struct baseline_entry *entry = g_new0(struct baseline_entry, 1);
    entry->name = g_strdup(name);
    return entry;
}

void baseline_entry_free(struct baseline_entry *entry) {
    g_free(entry->name);
    g_free(entry->compiler);
    list_clear_with(&entry->figures, figure_clear);
    g_free(entry);
}

void baseline_entry_list_clear(struct baseline_entry_list *entries) {
    list_clear_with(entries, baseline_entry_free);
}

void baseline_entry_add(struct baseline_entry *entry, const char *subject, const char *metric,
                        uint64_t value) {
    const struct baseline_figure figure = {g_strdup(subject), g_strdup(metric), value};
    list_add(&entry->figures, figure);
}

const struct baseline_figure *baseline_entry_find(const struct baseline_entry *entry,
                                                  const char *subject, const char *metric) {
    for (unsigned i = 0; i < entry->figures.count; i++) {
        const struct baseline_figure *figure = &entry->figures.items[i];
        if (g_str_equal(figure->subject, subject) &&
            (!metric || g_str_equal(figure->metric, metric)))
            return figure;
    }
    return NULL;
}

bool baseline_entry_has_estimate(const struct baseline_entry *entry) {
    FOR_EACH (figure, entry->figures) {
        if (g_str_equal(figure.metric, BASELINE_METRIC_CYCLES))
            return true;
    }
    return false;
}

char *baseline_escape(const char *name) {
    return g_uri_escape_string(name, BASELINE_PLAIN_MARKS, TRUE);
}

/* A case may run one source more than once on the same RISC. */
static char *subject_of(const struct baseline_entry *entry, const struct kernel_stats *kernel) {
    g_autofree char *word = baseline_escape(kernel->name);
    char *subject = g_strdup_printf("%s:%s", word, risc_name(kernel->risc));
    for (unsigned number = 2; baseline_entry_find(entry, subject, NULL); number++) {
        g_free(subject);
        subject = g_strdup_printf("%s:%s:%u", word, risc_name(kernel->risc), number);
    }
    return subject;
}

static void add_count(struct baseline_entry *entry, const char *subject, const char *group,
                      const char *name, uint64_t count) {
    if (count == 0)
        return;
    g_autofree char *word = baseline_escape(name);
    g_autofree char *metric = g_strconcat(group, word, NULL);
    baseline_entry_add(entry, subject, metric, count);
}

static void add_traffic(struct baseline_entry *entry, const char *subject, unsigned noc,
                        const struct flow *flows) {
    g_autofree char *group = g_strdup_printf("noc%u.", noc);
    for (unsigned kind = 0; kind < FLOW_KINDS; kind++) {
        add_count(entry, subject, group, FLOW_NAMES[kind].transfers, flows[kind].transfers);
        add_count(entry, subject, group, FLOW_NAMES[kind].bytes, flows[kind].bytes);
    }
}

static void add_kernel(struct baseline_entry *entry, const struct kernel_stats *kernel) {
    const struct kernel_totals totals = kernel_totals(kernel);
    g_autofree char *subject = subject_of(entry, kernel);
    add_count(entry, subject, "", "instructions", totals.instructions);
    add_count(entry, subject, "", "most_on_a_core", totals.most);
    add_count(entry, subject, "", "stack_bytes", totals.stack_bytes);
    add_count(entry, subject, "", "code_bytes", kernel->code_bytes);
    for (unsigned noc = 0; noc < CRADLE_NOCS; noc++)
        add_traffic(entry, subject, noc, totals.flows[noc]);
    for (unsigned i = 0; i < WORK_KINDS; i++)
        add_count(entry, subject, "tiles.", work_name(WORK_ORDER[i]), totals.tiles[WORK_ORDER[i]]);
    for (unsigned i = 0; i < kernel->opcodes.count; i++) {
        const struct named_count *opcode = &kernel->opcodes.items[i];
        add_count(entry, subject, BASELINE_METRIC_OPCODE, opcode->name, opcode->count);
    }
}

struct baseline_entry *baseline_entry_of_report(const char *name, const cradle_report *report) {
    const struct stats *stats = stats_of(report);
    struct baseline_entry *entry = baseline_entry_new(name);
    entry->compiler = g_strdup_printf("gcc-%s", stats->compiler ?: "none");
    for (unsigned i = 0; i < stats->kernels.count; i++)
        add_kernel(entry, stats->kernels.items[i]);
    if (report_estimate(report)) {
        g_autofree char *subject = g_strconcat("estimate:", stats->chip.board->name, NULL);
        add_count(entry, subject, "", BASELINE_METRIC_CYCLES,
                  estimate_cycles(report_estimate(report)));
    }
    for (unsigned i = 0; i < stats->hashes.count; i++) {
        const struct named_count *hash = &stats->hashes.items[i];
        g_autofree char *tensor = baseline_escape(hash->name);
        baseline_entry_add(entry, tensor, BASELINE_METRIC_HASH, hash->count);
    }
    return entry;
}
