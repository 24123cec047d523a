/* The report as JSON. docs/findings.md has the format. */
#include "host/base/json.h"
#include "host/report/report.h"

enum { FORMAT_VERSION = 1 };

static json_t *frame_json(const struct place *place, unsigned core, unsigned depth) {
    const struct frame *frame = place_frame(place, depth);
    json_t *entry = json_pack("{s:[i,i]}", "core", (int)(core % place->grid_width),
                              (int)(core / place->grid_width));
    json_object_set_new(entry, "risc", json_string(risc_name(place->risc)));
    json_object_set_new(entry, "file", json_of_text(frame->file));
    json_object_set_new(entry, "line", json_integer(frame->line));
    json_object_set_new(entry, "function", json_of_text(frame->function));
    json_object_set_new(entry, "depth", json_integer(depth));
    json_object_set_new(entry, "role", json_of_text(place->role));
    return entry;
}

static json_t *places_json(struct place_list places) {
    json_t *list = json_array();
    FOR_EACH (place, places) {
        for (unsigned core = 0; core < place->cores.count; core++) {
            for (unsigned depth = 0; depth < place->frames.count; depth++)
                json_array_append_new(list, frame_json(place, place->cores.cores[core], depth));
        }
    }
    return list;
}

static json_t *finding_json(const struct finding *finding) {
    json_t *object = json_pack("{s:s, s:s}", "kind", KIND_NAMES[finding->kind], "severity",
                               finding->warning ? "warning" : "error");
    json_object_set_new(object, "expected", json_boolean(finding->expected));
    json_object_set_new(object, "message", json_of_text(finding->message));
    json_object_set_new(object, "places", places_json(finding->places));
    json_object_set_new(object, "notes", json_of_texts(finding->notes));
    json_object_set_new(object, "mend", json_of_text(finding->help));
    return object;
}

static json_t *findings_json(struct finding_list findings) {
    json_t *list = json_array();
    FOR_EACH (finding, findings)
        json_array_append_new(list, finding_json(finding));
    return list;
}

static json_t *missing_json(struct missing_finding_list missing) {
    json_t *list = json_array();
    FOR_EACH (entry, missing) {
        json_array_append_new(list, json_pack("{s:s, s:o}", "kind", KIND_NAMES[entry.kind],
                                              "message", json_of_text(entry.message)));
    }
    return list;
}

static json_t *replacements_json(struct replacement_list replacements) {
    json_t *list = json_array();
    FOR_EACH (entry, replacements) {
        json_array_append_new(list,
                              json_pack("{s:o, s:o}", "file", json_of_text(entry.replaced_path),
                                        "by", json_of_text(entry.path)));
    }
    return list;
}

static const char *status_name(enum cradle_status status) {
    return status == CRADLE_PASS ? "pass" : status == CRADLE_FAIL ? "fail" : "error";
}

static json_t *report_json(const cradle_report *report) {
    json_t *root = json_pack("{s:i, s:s}", "version", FORMAT_VERSION, "status",
                             status_name(cradle_report_status(report)));
    json_object_set_new(root, "case", json_of_text(report->case_path));
    if (report->error)
        json_object_set_new(root, "error", json_of_text(report->error->message));
    json_object_set_new(root, "findings", findings_json(report->findings));
    json_object_set_new(root, "missing_findings", missing_json(report->missing));
    json_object_set_new(root, "waived", json_integer(report->waived_count));
    json_object_set_new(root, "checked", json_of_texts(report->checked));
    json_object_set_new(root, "sources", json_of_texts(report->sources));
    json_object_set_new(root, "replaced", replacements_json(report->replacements));
    json_object_set_new(root, "riscs", json_array());
    if (report->saved_path)
        json_object_set_new(root, "saved", json_of_text(report->saved_path));
    FOR_EACH (section, report->sections)
        section.class->add_json(root, section.data);
    return root;
}

char *cradle_report_json(const cradle_report *report) {
    return json_text(report_json(report));
}

char *report_json_of_error(const char *case_path, const GError *error) {
    g_autoptr(cradle_report) report = report_new(case_path);
    report_fail(report, g_error_copy(error));
    return cradle_report_json(report);
}
