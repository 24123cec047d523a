/* Says what moved between two records of a case. */
#include "host/analysis/baseline/entry.h"
#include "host/base/text_table.h"

struct entry_comparison {
    const struct baseline_entry *old;
    const struct baseline_entry *now;
    double tolerance;
    GPtrArray *changes;
};

static uint64_t value_in(const struct baseline_entry *entry, const char *subject,
                         const char *metric) {
    const struct baseline_figure *figure = baseline_entry_find(entry, subject, metric);
    return figure ? figure->value : 0;
}

/* One more of a rare opcode is no large change, so opcodes are weighed against all the code. */
static double scale_of(const struct baseline_entry *old, const char *subject, const char *metric) {
    if (g_str_has_prefix(metric, BASELINE_METRIC_OPCODE))
        return (double)value_in(old, subject, "code_bytes") / sizeof(uint32_t);
    return (double)value_in(old, subject, metric);
}

static char *describe_move(const struct baseline_figure *figure, uint64_t old, uint64_t now) {
    const char *sign = now > old ? "+" : "-";
    uint64_t distance = MAX(old, now) - MIN(old, now);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s %s: %s -> %s (%s%s", figure->subject, figure->metric,
                    digits_grouped(old).text, digits_grouped(now).text, sign,
                    digits_grouped(distance).text);
    if (old > 0)
        g_string_append_printf(text, ", %s%s", sign,
                               digits_percentage((double)distance, (double)old).text);
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}

static void compare_figure(const struct entry_comparison *comparison,
                           const struct baseline_figure *figure) {
    const char *subject = figure->subject, *metric = figure->metric;
    uint64_t old = value_in(comparison->old, subject, metric);
    uint64_t now = value_in(comparison->now, subject, metric);
    if (old == now)
        return;
    if (g_str_equal(metric, BASELINE_METRIC_HASH))
        g_ptr_array_add(comparison->changes,
                        g_strdup_printf("%s hash: the tensor holds other values", subject));
    else if ((double)(MAX(old, now) - MIN(old, now)) >
             comparison->tolerance * scale_of(comparison->old, subject, metric))
        g_ptr_array_add(comparison->changes, describe_move(figure, old, now));
}

/* A kernel or a tensor that only one side has gets one sentence, not one for each figure. */
static void compare_side(const struct entry_comparison *comparison,
                         const struct baseline_entry *side, const struct baseline_entry *other) {
    bool is_now = side == comparison->now;
    for (unsigned i = 0; i < side->figures.count; i++) {
        const struct baseline_figure *figure = &side->figures.items[i];
        if (g_str_equal(figure->metric, BASELINE_METRIC_CYCLES) &&
            !baseline_entry_has_estimate(comparison->old))
            continue;
        if (baseline_entry_find(other, figure->subject, NULL)) {
            if (is_now || !baseline_entry_find(other, figure->subject, figure->metric))
                compare_figure(comparison, figure);
        } else if (figure == baseline_entry_find(side, figure->subject, NULL)) {
            g_ptr_array_add(comparison->changes,
                            g_strdup_printf("%s is %s", figure->subject, is_now ? "new" : "gone"));
        }
    }
}

GPtrArray *baseline_entry_changes(const struct baseline_entry *old,
                                  const struct baseline_entry *now, double tolerance) {
    const struct entry_comparison comparison = {old, now, tolerance,
                                                g_ptr_array_new_with_free_func(g_free)};
    compare_side(&comparison, now, old);
    compare_side(&comparison, old, now);
    return comparison.changes;
}
