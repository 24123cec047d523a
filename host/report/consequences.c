#include "host/report/consequences.h"

static GQuark condition(const char *what, gsize of) {
    g_autofree char *name = g_strdup_printf("%s %zx", what, of);
    return g_quark_from_string(name);
}

GQuark condition_shared_buffer(const struct cb *cb) {
    return condition("shared buffer", GPOINTER_TO_SIZE(cb));
}

GQuark condition_early_read(const struct place *place) {
    return condition("early read", place_hash_lines(place) + place->risc);
}

GQuark condition_poisoned_value(const struct agent *agent) {
    return condition("poisoned value", GPOINTER_TO_SIZE(agent->kernel));
}

/* `causes` has the last error that brings about each condition. */
static struct finding *cause_of(GHashTable *causes, const struct finding *finding) {
    struct finding *cause = NULL;
    for (unsigned i = 0; !cause && i < G_N_ELEMENTS(finding->shows); i++)
        cause = g_hash_table_lookup(causes, GUINT_TO_POINTER(finding->shows[i]));
    return cause;
}

static bool has_place(const struct finding *finding, const struct place *place) {
    FOR_EACH (known, finding->places)
        if (known->risc == place->risc && place_same_lines(known, place))
            return true;
    return false;
}

/* Only what stopped a RISC is worth a line of its own. */
static void take_in(struct finding *cause, const struct finding *consequence) {
    FOR_EACH (place, consequence->places)
        if (!has_place(cause, place))
            list_add(&cause->places, place_copy(place));
    if (consequence->fatal)
        finding_add_note(cause, "after that, %s", consequence->message);
    cause->fatal |= consequence->fatal;
}

/* The kinds form no cycle: a shared buffer, then a race, never-written bytes, and a fault. */
void report_join_consequences(cradle_report *report) {
    g_autoptr(GHashTable) causes = g_hash_table_new(NULL, NULL);
    FOR_EACH (finding, report->findings)
        for (unsigned i = 0; !finding->warning && i < G_N_ELEMENTS(finding->brings_about); i++)
            if (finding->brings_about[i])
                g_hash_table_insert(causes, GUINT_TO_POINTER(finding->brings_about[i]), finding);

    AUTO_LIST struct finding_list all = report_take_findings(report);
    FOR_EACH (finding, all) {
        struct finding *root = finding;
        for (struct finding *cause; (cause = cause_of(causes, root));)
            root = cause;
        if (root != finding)
            take_in(root, finding);
    }
    FOR_EACH (finding, all) {
        if (cause_of(causes, finding))
            finding_free(finding);
        else
            report_insert(report, report->findings.count, finding);
    }
}
