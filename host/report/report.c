/* Collects a case's findings, and says how the case ended. */
#include "host/report/report.h"

static gboolean repeats(const void *finding, const void *other) {
    return finding_repeats(finding, other);
}

cradle_report *report_new(const char *case_path) {
    cradle_report *report = g_new0(cradle_report, 1);
    report->case_path = g_strdup(case_path);
    report->joinable = g_hash_table_new((GHashFunc)finding_hash, repeats);
    report->sources = g_ptr_array_new();
    report->checked = g_ptr_array_new_with_free_func(g_free);
    return report;
}

void cradle_report_free(cradle_report *report) {
    if (!report)
        return;
    g_free(report->case_path);
    g_clear_error(&report->error);
    g_free(report->compiler_output);
    g_ptr_array_unref(report->sources);
    list_clear(&report->replacements);
    g_hash_table_unref(report->joinable);
    list_clear_with(&report->findings, finding_free);
    FOR_EACH (section, report->sections)
        section.class->free(section.data);
    list_clear(&report->sections);
    g_free(report->saved_path);
    g_ptr_array_unref(report->checked);
    FOR_EACH (missing, report->missing)
        g_free(missing.message);
    list_clear(&report->missing);
    g_free(report);
}

void report_insert(cradle_report *report, unsigned index, struct finding *finding) {
    list_insert(&report->findings, index, finding);
    if (finding->kind != KIND_MISMATCH && finding->places.count > 0)
        g_hash_table_add(report->joinable, finding);
}

struct finding *report_remove(cradle_report *report, unsigned index) {
    struct finding *finding = report->findings.items[index];
    if (g_hash_table_lookup(report->joinable, finding) == finding)
        g_hash_table_remove(report->joinable, finding);
    list_remove(&report->findings, index);
    return finding;
}

struct finding_list report_take_findings(cradle_report *report) {
    struct finding_list all = report->findings;
    report->findings = (struct finding_list){0};
    g_hash_table_remove_all(report->joinable);
    return all;
}

struct finding *report_add(cradle_report *report, struct finding *finding) {
    struct finding *earlier = g_hash_table_lookup(report->joinable, finding);
    if (earlier)
        finding_merge(earlier, finding);
    else
        report_insert(report, report->findings.count, finding);
    return earlier ?: finding;
}

void report_fail(cradle_report *report, GError *error) {
    if (report->error)
        g_error_free(error);
    else
        report->error = error;
}

void *report_section(const cradle_report *report, const struct section_class *class) {
    FOR_EACH (section, report->sections) {
        if (section.class == class)
            return section.data;
    }
    return NULL;
}

void report_set_section(cradle_report *report, const struct section_class *class, void *data) {
    for (unsigned i = report->sections.count; i-- > 0;) {
        if (report->sections.items[i].class == class) {
            class->free(report->sections.items[i].data);
            list_remove(&report->sections, i);
        }
    }
    if (data)
        list_add(&report->sections, (struct report_section){class, data});
}

void report_take_sections(cradle_report *report, cradle_report *other) {
    FOR_EACH (section, other->sections)
        report_set_section(report, section.class, section.data);
    list_clear(&other->sections);
}

void report_replace_kinds(cradle_report *report, cradle_report *other,
                          bool (*is_chosen)(enum finding_kind kind)) {
    for (unsigned i = report->findings.count; i-- > 0;) {
        if (is_chosen(report->findings.items[i]->kind))
            finding_free(report_remove(report, i));
    }
    for (unsigned i = other->findings.count; i-- > 0;) {
        if (is_chosen(other->findings.items[i]->kind))
            report_insert(report, 0, report_remove(other, i));
    }
    struct missing_finding_list own = report->missing;
    report->missing = other->missing;
    other->missing = own;
}

void report_merge(cradle_report *report, cradle_report *other) {
    FOR_EACH (finding, other->findings)
        report_add(report, finding);
    g_hash_table_remove_all(other->joinable);
    list_clear(&other->findings);
    if (other->error)
        report_fail(report, g_steal_pointer(&other->error));
}

static void add_source(cradle_report *report, const char *path) {
    if (!g_ptr_array_find(report->sources, g_intern_string(path), NULL))
        g_ptr_array_add(report->sources, (char *)g_intern_string(path));
}

static void add_replacement(cradle_report *report, struct replacement replacement) {
    FOR_EACH (earlier, report->replacements) {
        if (earlier.replaced_path == replacement.replaced_path)
            return;
    }
    list_add(&report->replacements, replacement);
}

static void add_compiler_output(cradle_report *report, const char *text) {
    g_autofree char *earlier = g_steal_pointer(&report->compiler_output);
    bool is_new = !strstr(earlier ?: "", text);
    if (earlier || is_new)
        report->compiler_output = g_strconcat(earlier ?: "", is_new ? text : "", NULL);
}

void report_add_build(cradle_report *report, const struct launch_map *map) {
    FOR_EACH (image, map->images) {
        add_compiler_output(report, image->warnings);
        for (unsigned i = 0; i < image->sources->len; i++)
            add_source(report, image->sources->pdata[i]);
    }
    FOR_EACH (kernel, map->program->kernels) {
        if (kernel->replaced_path)
            add_replacement(report, (struct replacement){g_intern_string(kernel->path),
                                                         g_intern_string(kernel->replaced_path)});
    }
}

unsigned report_warning_count(const cradle_report *report) {
    unsigned count = 0;
    FOR_EACH (finding, report->findings) {
        count += finding->warning && !finding->expected;
    }
    return count;
}

enum cradle_status cradle_report_status(const cradle_report *report) {
    if (report->error)
        return error_status(report->error);
    FOR_EACH (finding, report->findings) {
        if (finding_fails(finding))
            return CRADLE_FAIL;
    }
    bool warned = report->warnings_fail && report_warning_count(report) > 0;
    return report->missing.count > 0 || warned ? CRADLE_FAIL : CRADLE_PASS;
}
