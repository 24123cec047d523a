/* YAML as a tree: encodings, aliases, merges and limits. */
#include <string.h>

#include "host/case/document.h"
#include "tests/unit/case_bench.h"

static struct document *parse(const char *bytes, size_t size) {
    GError *error = NULL;
    struct document *document = document_parse("case.yaml", bytes, size, &error);
    if (!document)
        fail_msg("%s", error->message);
    return document;
}

static void assert_b_on_line_3(const char *bytes, size_t size, const char *text) {
    g_autoptr(Document) document = parse(bytes, size);
    assert_string_equal(item_get(&document->root, "b")->text, text);
    assert_int_equal(item_get(&document->root, "b")->origin.line, 3);
}

static void saved_forms_keep_values_and_lines(void **state G_GNUC_UNUSED) {
    static const char *const forms[] = {
        "a: 1\n\nb: é😀\n",
        "\uFEFFa: 1\r\n\r\nb: é😀\r\n",
        "a: 1\r\rb: é😀",
        "a: 1\n\t\nb:\té😀\n\t# indented\n",
        "\uFEFF\t# first\r\na: 1\r\nb: é😀\r\n\t\r\n\t\r\n",
        "a: 1\n# caf\xE9\nb: é😀\n",
        "---\na: !!python/tuple [1]\nb: !!str é😀\n...\n---\n",
        "\t{\n\t\"a\":1,\n\t\"b\":\t\"\\u00e9\\ud83d\\ude00\"\n\t}\n\t",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        assert_b_on_line_3(forms[i], strlen(forms[i]), "é😀");
    for (unsigned big = 0; big < 2; big++) {
        size_t size;
        g_autofree char *wide =
            g_convert(forms[1], -1, big ? "UTF-16BE" : "UTF-16LE", "UTF-8", NULL, &size, NULL);
        assert_b_on_line_3(wide, size, "é😀");
    }
    const char *escaped = "{\n\n\"b\": \"\\\\ud83d\\\\ude00\"}";
    assert_b_on_line_3(escaped, strlen(escaped), "\\ud83d\\ude00");
}

static void own_keys_win_over_merged_and_earlier_over_later(void **state G_GNUC_UNUSED) {
    const char *text = "one: &one {a: 1, b: 1}\n"
                       "two: &two {b: 2, c: 2}\n"
                       "both: {<<: [*one, *two], a: 3}\n";
    g_autoptr(Document) document = parse(text, strlen(text));
    const struct item *both = item_get(&document->root, "both");
    assert_int_equal(both->count, 3);
    assert_string_equal(item_get(both, "a")->text, "3");
    assert_string_equal(item_get(both, "b")->text, "1");
    assert_string_equal(item_get(both, "c")->text, "2");
}

static void broken_yaml_is_refused_at_its_line(void **state G_GNUC_UNUSED) {
    assert_refused("", 1, "empty");
    assert_refused("- 1", 1, "a case is a map");
    assert_refused("a: 1\nb: 2\na: 3", 3, "repeated key 'a': line 1");
    assert_refused("a: 1\n---\na: 2", 2, "second document");
    assert_refused("é:\n\tb: 1", 2, "tab");
    assert_refused("a: [1,\n 2\nb: 3", 3, "starts on line 1");
    assert_refused("a: 1\nb: \x01", 2, "control characters");
    assert_refused("a: 1\nb: caf\xE9", 2, "not UTF-8");
    assert_refused("a: \"x\\0y\"", 1, "NUL");
    assert_refused("a:\xC2\xA0x\nb: 1", 2, "see line 1: a no-break space");
    assert_refused("```yaml\na: 1\n```", 1, "Markdown fence");
    assert_refused("{\n // note\n \"a\": 1}", 3, "see line 2: comments start with #");
    assert_refused("// note\n{\n \"a\": 1}", 3, "see line 1: comments start with #");
    assert_refused("a: *none", 1, "no anchor");
    assert_refused("a: &loop [*loop]", 1, "no anchor");
    assert_refused("a: {<<: 1}", 1, "takes a map");
    assert_refused("[a]: 1", 1, "a key must be a name");
    assert_refused("a: !include b.yaml", 1, "tag '!include'");
}

static void assert_bytes_refused(const char *bytes, size_t size, const char *words) {
    GError *error = NULL;
    assert_null(document_parse("case.yaml", bytes, size, &error));
    assert_user_error(error, words);
}

static void assert_refused_in(const char *encoding, const char *text, const char *words) {
    size_t size;
    g_autofree char *bytes = g_convert(text, -1, encoding, "UTF-8", NULL, &size, NULL);
    assert_bytes_refused(bytes, size, words);
}

static void errors_have_their_line_in_every_encoding(void **state G_GNUC_UNUSED) {
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        assert_refused_in(encodings[i], "\uFEFF# 😀\ra:\r\n\tb: 1", ":3: YAML is indented with");
        assert_refused_in(encodings[i], "\uFEFF# 😀\r\n\rb: \x01", ":3: not valid YAML: control");
    }
    assert_refused_in("UTF-16LE", "a: 1", ":1: this is not text in UTF-8, or in UTF-16 with a");
    assert_refused_in("UTF-32", "a: 1", ":1: this is not text");
    assert_bytes_refused("\xFF\xFE\n\0\0\xDC", 6, ":2: this is not text");
}

static void binary_and_endless_files_are_refused(void **state G_GNUC_UNUSED) {
    static const char *const files[][2] = {
        {"/dev/zero", "limit of 8 MiB"},
        {".", "cannot read it"},
        {"none.yaml", "cannot read it"},
        {"binary.yaml", "not text"},
    };
    assert_true(g_file_set_contents("binary.yaml", "a: 1\0b", 6, NULL));
    g_autoptr(cradle_options) options = cradle_options_new();
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        GError *error = NULL;
        assert_null(case_load(files[i][0], options, &error));
        assert_user_error(error, files[i][1]);
    }
}

static void assert_bomb_refused(const char *seed) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "a0: &a0 %s\n", seed);
    for (int i = 1; i < 70; i++)
        g_string_append_printf(text, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    assert_refused(text->str, 0, "aliases written out");
}

static void limits_hold(void **state G_GNUC_UNUSED) {
    g_autofree char *deep = g_strnfill(100000, '[');
    assert_refused(deep, 1, "nesting");
    g_autofree char *long_text = g_strnfill(MAX_TEXT_BYTES + 1, 'a');
    assert_refused(long_text, 1, "16 KiB");
    assert_bomb_refused("[]");
    assert_bomb_refused(long_text + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saved_forms_keep_values_and_lines),
        cmocka_unit_test(own_keys_win_over_merged_and_earlier_over_later),
        cmocka_unit_test(broken_yaml_is_refused_at_its_line),
        cmocka_unit_test(errors_have_their_line_in_every_encoding),
        cmocka_unit_test(binary_and_endless_files_are_refused),
        cmocka_unit_test(limits_hold),
    };
    return cmocka_run_group_tests(tests, case_bench_enter, case_bench_leave);
}
