#include "host/analysis/baseline/series.h"

struct baseline_series *baseline_series_new(void) {
    const struct baseline_series series = {
        baseline_entry_new(""), 0, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return g_memdup2(&series, sizeof series);
}

void baseline_series_free(struct baseline_series *series) {
    baseline_entry_free(series->entry);
    g_hash_table_unref(series->distinct);
    g_free(series);
}

static char *digest_of(const struct baseline_entry *launch) {
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH (figure, launch->figures)
        g_string_append_printf(text, "%s %s %" G_GUINT64_FORMAT "\n", figure.subject, figure.metric,
                               figure.value);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
}

void baseline_series_add(struct baseline_series *series, const cradle_report *report) {
    g_autoptr(BaselineEntry) launch = baseline_entry_of_report("", report);
    struct baseline_entry *entry = series->entry;
    g_autofree char *digest = digest_of(launch);
    g_autofree char *name = g_strdup_printf("launch%u", ++series->launch_count);
    void *position = NULL;
    if (g_hash_table_lookup_extended(series->distinct, digest, NULL, &position)) {
        entry->figures.items[GPOINTER_TO_UINT(position)].value++;
        return;
    }
    g_hash_table_insert(series->distinct, g_steal_pointer(&digest),
                        GUINT_TO_POINTER(entry->figures.count));
    baseline_entry_add(entry, name, "times", 1);
    FOR_EACH (figure, launch->figures) {
        g_autofree char *subject = g_strconcat(name, "/", figure.subject, NULL);
        baseline_entry_add(entry, subject, figure.metric, figure.value);
    }
    if (!entry->compiler)
        entry->compiler = g_steal_pointer(&launch->compiler);
}
