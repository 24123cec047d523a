/* Merging, settling and writing reports, on findings made without a run. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib/gstdio.h>
#include <jansson.h>
#include <string.h>

#include "host/report/report.h"

enum { WIDTH = 11 };
static const char READER[] = "/kernels/reader.cpp";

static struct finding *at(struct finding *finding, unsigned core, const char *file, unsigned line) {
    struct place *place = g_new(struct place, 1);
    *place = (struct place){.cores = {1, {(uint8_t)core}}, .grid_width = WIDTH};
    struct frame frame = {g_intern_string(file), "kernel_main", line};
    list_add(&place->frames, frame);
    list_add(&finding->places, place);
    return finding;
}

static struct finding *found(enum finding_kind kind, unsigned core, unsigned line) {
    return at(finding_new(kind, "words"), core, READER, line);
}

static const struct place *place_in(const cradle_report *report, unsigned finding, unsigned place) {
    return report->findings.items[finding]->places.items[place];
}

static void settle(cradle_report *report, struct finding_pattern *expected,
                   struct finding_pattern *waiver) {
    report_apply_patterns(report,
                          (struct pattern_list){.items = expected, .count = expected != NULL},
                          (struct pattern_list){.items = waiver, .count = waiver != NULL});
}

static void assert_cores_name(struct core_list cores, const char *wanted) {
    g_autofree char *name = cores_name(&cores, WIDTH);
    assert_string_equal(name, wanted);
}

static void cores_are_named_by_rectangles(void **state G_GNUC_UNUSED) {
    assert_cores_name((struct core_list){1, {12}}, "core (1,1)");
    assert_cores_name((struct core_list){4, {12, 0, 11, 1}}, "4 cores (0,0)-(1,1)");
    assert_cores_name((struct core_list){3, {9, 10, 11}}, "3 cores (9,0)-(10,0), (0,1)");
    assert_cores_name((struct core_list){8, {0, 2, 4, 6, 8, 10, 12, 139}},
                      "8 cores (0,0), (2,0), (4,0), (6,0), (8,0), (10,0) and 2 more");
}

static void the_same_lines_merge_in_either_order(void **state G_GNUC_UNUSED) {
    g_autoptr(cradle_report) report = report_new("case.yaml");
    report_add(report, at(found(KIND_RACE, 0, 5), 1, "writer.cpp", 9));
    report_add(report, at(at(finding_new(KIND_RACE, "words"), 3, "writer.cpp", 9), 2, READER, 5));
    assert_int_equal(report->findings.count, 1);
    assert_cores_name(place_in(report, 0, 0)->cores, "2 cores (0,0), (2,0)");
    assert_cores_name(place_in(report, 0, 1)->cores, "2 cores (1,0), (3,0)");
}

static void other_lines_kinds_and_mismatches_stay_apart(void **state G_GNUC_UNUSED) {
    g_autoptr(cradle_report) report = report_new("case.yaml");
    for (unsigned twice = 0; twice < 2; twice++) {
        report_add(report, found(KIND_RACE, 0, 5));
        report_add(report, found(KIND_RACE, 0, 6));
        report_add(report, at(found(KIND_RACE, 0, 5), 0, "writer.cpp", 9));
        report_add(report, found(KIND_ASSERT, 0, 5));
        report_add(report, found(KIND_MISMATCH, 0, 5));
        report_add(report, finding_new(KIND_CODE_SIZE, "no place"));
    }
    assert_int_equal(report->findings.count, 4 + 2 * 2);
}

static void a_pattern_matches_whole_names_and_its_line(void **state G_GNUC_UNUSED) {
    struct {
        struct finding_pattern pattern;
        bool matches;
    } trials[] = {
        {{.kind = KIND_RACE}, true},
        {{.kind = KIND_RACE, .file = "kernels/reader.cpp", .line = 5}, true},
        {{.kind = KIND_RACE, .file = "der.cpp"}, false},
        {{.kind = KIND_RACE, .file = "reader.cpp", .line = 6}, false},
        {{.kind = KIND_ASSERT, .file = "reader.cpp", .line = 5}, false},
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(trials); i++) {
        g_autoptr(cradle_report) report = report_new("case.yaml");
        struct finding_pattern *pattern = &trials[i / 2].pattern;
        report_add(report, found(KIND_RACE, 0, 5));
        settle(report, i % 2 ? pattern : NULL, i % 2 ? NULL : pattern);
        assert_int_equal(cradle_report_status(report) == CRADLE_PASS, trials[i / 2].matches);
    }
}

static void an_expected_warning_excuses_no_mismatch(void **state G_GNUC_UNUSED) {
    g_autoptr(cradle_report) report = report_new("case.yaml");
    report_add(report, found(KIND_PENDING_AT_EXIT, 0, 5))->warning = true;
    struct finding *mismatch = report_add(report, finding_new(KIND_MISMATCH, "differs"));
    settle(report, &(struct finding_pattern){.kind = KIND_PENDING_AT_EXIT}, NULL);
    assert_int_equal(cradle_report_status(report), CRADLE_FAIL);
    assert_ptr_equal(report->findings.items[0], mismatch);
}

static void an_expected_race_excuses_only_its_symptoms(void **state G_GNUC_UNUSED) {
    for (enum finding_kind kind = 0; kind < KIND_RACE; kind++) {
        g_autoptr(cradle_report) report = report_new("case.yaml");
        report_add(report, found(KIND_RACE, 0, 5));
        report_add(report, found(kind, 0, 6));
        settle(report, &(struct finding_pattern){.kind = KIND_RACE}, NULL);
        assert_int_equal(cradle_report_status(report) == CRADLE_PASS,
                         kind == KIND_MISMATCH || kind == KIND_DEADLOCK);
    }
}

static void no_control_character_reaches_the_text(void **state G_GNUC_UNUSED) {
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp("cradle-\033-XXXXXX", &path, NULL), NULL);
    assert_true(
        g_file_set_contents(path, "one\r\n\033[2J caf\xc3\xa9 \xc2\x9b \xff\r\n", -1, NULL));
    g_autoptr(cradle_report) report = report_new("case.yaml");
    report->compiler_output = g_strdup("a\a\nb");
    report_add(report, at(at(finding_new(KIND_ASSERT, "two\nlines"), 0, path, 2), 0, path, 99));
    g_autofree char *text = cradle_report_text(report, false);
    g_unlink(path);

    assert_null(strpbrk(text, "\033\a\r"));
    assert_true(g_str_has_prefix(text, "a\\x07\nb\n"));
    assert_non_null(strstr(text, "two\\x0alines"));
    assert_non_null(strstr(text, "2 | \\x1b[2J caf\xc3\xa9 \\xc2\\x9b \\xff\n"));
}

static void json_is_valid_whatever_the_bytes(void **state G_GNUC_UNUSED) {
    g_autoptr(cradle_report) report = report_new("\xff.yaml");
    report_add(report, at(finding_new(KIND_ASSERT, "\xfe"), 12, "\xc3.cpp", 3));
    report_fail(report, g_error_new(CRADLE_ERROR, CRADLE_BAD_INPUT, "first \x80"));
    report_fail(report, g_error_new(CRADLE_ERROR, CRADLE_BROKEN, "second"));
    g_autofree char *text = cradle_report_json(report);
    json_auto_t *root = json_loads(text, 0, NULL);

    const char *status, *error, *file;
    int x, y;
    int failed = json_unpack(root, "{s:s, s:s, s:[{s:[{s:[ii], s:s}]}]}", "status", &status,
                             "error", &error, "findings", "places", "core", &x, &y, "file", &file);
    assert_false(failed);
    assert_string_equal(status, "error");
    assert_string_equal(error, "first \uFFFD");
    assert_string_equal(file, "\uFFFD.cpp");
    assert_true(x == 1 && y == 1);
    assert_int_equal(cradle_report_status(report), CRADLE_BAD_INPUT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cores_are_named_by_rectangles),
        cmocka_unit_test(the_same_lines_merge_in_either_order),
        cmocka_unit_test(other_lines_kinds_and_mismatches_stay_apart),
        cmocka_unit_test(a_pattern_matches_whole_names_and_its_line),
        cmocka_unit_test(an_expected_warning_excuses_no_mismatch),
        cmocka_unit_test(an_expected_race_excuses_only_its_symptoms),
        cmocka_unit_test(no_control_character_reaches_the_text),
        cmocka_unit_test(json_is_valid_whatever_the_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
