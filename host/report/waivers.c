/* Applies a case's waivers and expected findings to its report. */
#include <string.h>

#include "host/report/consequences.h"

/* By whole names: "reader.cpp" is not the end of "proofreader.cpp". */
static bool path_ends_with(const char *path, const char *ending) {
    if (!g_str_has_suffix(path, ending))
        return false;
    size_t start = strlen(path) - strlen(ending);
    return start == 0 || path[start - 1] == '/' || ending[0] == '/';
}

static bool place_matches(const struct place *place, const struct finding_pattern *pattern) {
    for (unsigned depth = 0; depth < place->frames.count; depth++) {
        const struct frame *frame = place_frame(place, depth);
        if ((!pattern->file || path_ends_with(frame->file, pattern->file)) &&
            (!pattern->line || frame->line == pattern->line))
            return true;
    }
    return false;
}

static bool matches(const struct finding_pattern *pattern, const struct finding *finding) {
    bool placed = !pattern->file && !pattern->line;
    for (unsigned i = 0; !placed && i < finding->places.count; i++)
        placed = place_matches(finding->places.items[i], pattern);
    return placed && finding->kind == pattern->kind;
}

bool finding_is_among(const struct finding *finding, struct pattern_list patterns) {
    FOR_EACH (pattern, patterns) {
        if (matches(&pattern, finding))
            return true;
    }
    return false;
}

static void add_missing(cradle_report *report, const struct finding_pattern *pattern) {
    GString *message = g_string_new(NULL);
    g_string_printf(message, "the expected %s finding", KIND_NAMES[pattern->kind]);
    if (pattern->line)
        g_string_append_printf(message, " at line %u", pattern->line);
    if (pattern->file)
        g_string_append_printf(message, " in %s", pattern->file);
    g_string_append(message, " did not occur");

    list_add(&report->missing, (struct missing_finding){pattern->kind, pattern->origin,
                                                        g_string_free(message, false)});
}

static void expect(cradle_report *report, const struct finding_pattern *pattern) {
    bool occurred = false;
    FOR_EACH (finding, report->findings) {
        if (matches(pattern, finding))
            occurred = finding->expected = true;
    }
    if (!occurred && !report->error)
        add_missing(report, pattern);
}

/*
 * Whether a race comes to a mismatch or a deadlock depends on the seed, so no case could list
 * those. Never-written bytes are wrong ones. Beside any other kind, a mismatch may be a bug of its
 * own.
 */
static bool explains(const struct finding *cause, const struct finding *symptom) {
    if (!cause->expected || cause->warning)
        return false;
    if (symptom->kind == KIND_MISMATCH)
        return cause->kind == KIND_RACE || cause->kind == KIND_UNINITIALIZED;
    return symptom->kind == KIND_DEADLOCK && cause->kind == KIND_RACE;
}

static void excuse_symptoms(cradle_report *report) {
    FOR_EACH (symptom, report->findings) {
        if (symptom->kind != KIND_MISMATCH && symptom->kind != KIND_DEADLOCK)
            continue;
        FOR_EACH (cause, report->findings)
            symptom->expected |= explains(cause, symptom);
    }
}

static void waive(cradle_report *report, struct pattern_list waivers) {
    for (unsigned i = report->findings.count; i-- > 0;) {
        struct finding *finding = report->findings.items[i];
        if (finding->expected || !finding_is_among(finding, waivers))
            continue;
        if (finding->fatal) {
            finding_add_note(finding, "the waiver does not apply: a RISC cannot go on after this");
        } else if (finding->partly_placed) {
            finding_add_note(finding, "the waiver does not apply: other lines may have a part");
        } else {
            finding_free(report_remove(report, i));
            report->waived_count++;
        }
    }
}

static int urgency(const struct finding *finding) {
    return finding->expected ? 0 : finding->warning ? 1 : 2;
}

static int most_urgent_first(const void *left, const void *right) {
    return urgency(*(struct finding *const *)right) - urgency(*(struct finding *const *)left);
}

void report_apply_patterns(cradle_report *report, struct pattern_list expected,
                           struct pattern_list waivers) {
    FOR_EACH (pattern, expected)
        expect(report, &pattern);
    waive(report, waivers);
    excuse_symptoms(report);
    report_join_consequences(report);
    report_group_by_cause(report);
    list_sort(&report->findings, most_urgent_first);
}
