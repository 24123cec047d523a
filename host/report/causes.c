/*
 * One bug, one finding: joins the findings that the same change would fix. This comes after the
 * waivers, so that a waiver at one of their lines does not hide the others.
 */
#include "host/report/report.h"

struct cause_group {
    struct finding *finding;
    GHashTable *places; /* the finding's, as a set */
};

static gboolean same_place(const void *first, const void *second) {
    const struct place *a = first, *b = second;
    return a->risc == b->risc && place_same_lines(a, b);
}

static struct cause_group *group_new(struct finding *finding) {
    struct cause_group *group = g_new(struct cause_group, 1);
    *group =
        (struct cause_group){finding, g_hash_table_new((GHashFunc)place_hash_lines, same_place)};
    FOR_EACH (place, finding->places)
        g_hash_table_add(group->places, place);
    return group;
}

static void group_free(void *group) {
    g_hash_table_unref(((struct cause_group *)group)->places);
    g_free(group);
}

/* A later finding's help takes account of the earlier ones. */
static void group_merge(struct cause_group *group, struct finding *other) {
    FOR_EACH (place, other->places) {
        struct place *known = g_hash_table_lookup(group->places, place);
        if (known) {
            place_add_cores(known, place);
            place_free(place);
        } else {
            list_add(&group->finding->places, place);
            g_hash_table_add(group->places, place);
        }
    }
    list_clear(&other->places);
    for (unsigned i = 0; other->fatal && i < other->notes->len; i++)
        finding_add_note(group->finding, "%s", (const char *)other->notes->pdata[i]);
    group->finding->fatal |= other->fatal;
    finding_set_help(group->finding, "%s", other->help);
    finding_free(other);
}

void report_group_by_cause(cradle_report *report) {
    g_autoptr(GHashTable) groups = g_hash_table_new_full(NULL, NULL, NULL, group_free);
    AUTO_LIST struct finding_list all = report_take_findings(report);

    AUTO_LIST struct finding_list kept = {0};
    FOR_EACH (finding, all) {
        void *key = GSIZE_TO_POINTER((gsize)finding->cause << 2 | finding->warning << 1 |
                                     finding->expected);
        struct cause_group *group = g_hash_table_lookup(groups, key);
        if (group) {
            group_merge(group, finding);
            continue;
        }
        if (finding->cause)
            g_hash_table_insert(groups, key, group_new(finding));
        list_add(&kept, finding);
    }
    FOR_EACH (finding, kept)
        report_insert(report, report->findings.count, finding);
}
