/* Numbers and expressions. */
#include <math.h>
#include <string.h>

#include "host/base/numbers.h"
#include "host/case/expression.h"
#include "host/case/literal.h"
#include "host/case/operators.h"
#include "tests/unit/tensor_bench.h"

static const struct expression_scope ON_CORE = {.on_core = true, .x = 3, .y = 2, .i = 0, .n = 4};

static void assert_problem(const char *text, const struct expression_scope *scope,
                           const char *words) {
    int64_t value;
    g_autofree char *problem = NULL;
    if (expression_evaluate(text, scope, &value, &problem) || !strstr(problem, words))
        fail_msg("%s: wanted '%s', got '%s'", text, words, problem ? problem : "a value");
}

static void values_are_right(void **state G_GNUC_UNUSED) {
    static const struct {
        const char *text;
        int64_t value;
    } vectors[] = {
        {"0", 0},
        {"+7", 7},
        {"-0x10", -16},
        {"0XfF", 255},
        {"0b101", 5},
        {"0o17", 15},
        {"1_000_000", 1000000},
        {"True", 1},
        {"false", 0},
        {"384 * y + x", 771},
        {"10 - 3 - 2", 5},
        {"100 / 10 / 5", 2},
        {"2 * (3 + 4)", 14},
        {"7 // 2", 3},
        {"-7 / 2", -4},
        {"(i - 1) % n", 3},
        {"7 % -2", -1},
        {"1 << 2 + 1", 8},
        {"-8 >> 1", -4},
        {"6 & 3 | 8 ^ 1", 11},
        {"~0", -1},
        {"!x", 0},
        {"x > 2 && y <= 2", 1},
        {"x < 3 || y >= 3", 0},
        {"x == 3 != 0", 1},
        {"x == 0 ? 1 : y == 2 ? 5 : 6", 5},
        {"min(x, y)", 2},
        {"max(x, y)", 3},
        {"div_up(33, 32)", 2},
        {"div_up(32, 32)", 1},
        {"round_up(33, 32)", 64},
        {"split_count(10)", 3},
        {"split_start(10, 3, 4)", 8},
        {"split_count(2, y, 8)", 0},
        {"i ? 8 / i : 9", 9},
        {"i && 8 / i", 0},
        {"x || 8 / i", 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(vectors); i++) {
        int64_t value = 0;
        char *problem = NULL;
        if (!expression_evaluate(vectors[i].text, &ON_CORE, &value, &problem) ||
            value != vectors[i].value)
            fail_msg("%s gave %" G_GINT64_FORMAT, vectors[i].text, value);
    }
}

static void mistakes_are_named(void **state G_GNUC_UNUSED) {
    static const char *const vectors[][2] = {
        {"010", "leading zero"},
        {"0_1", "leading zero"},
        {"1,5", "comma"},
        {"1 024", "operator is missing"},
        {"12:30", "operator is missing"},
        {"4k", "runs into"},
        {"1__0", "runs into"},
        {"0x", "digit is missing"},
        {"2 * 1.5", "whole numbers"},
        {"", "number is missing"},
        {"2 ** 3", "number is missing"},
        {"(1", "')' is missing"},
        {"x ? 1", "':' is missing"},
        {"1 / i", "division by zero"},
        {"1 % i", "division by zero"},
        {"round_up(1, 0)", "division by zero"},
        {"9223372036854775808", "64 bits"},
        {"9223372036854775807 + 1", "overflows"},
        {"4 << 62", "overflows"},
        {"-(-9223372036854775807 - 1)", "overflows"},
        {"(-9223372036854775807 - 1) / -1", "overflows"},
        {"1 << 64", "shift"},
        {"0 < x < 2", "chained"},
        {"min(1)", "takes 2"},
        {"min(1, 2, 3)", "takes 2"},
        {"split_start(1, 2)", "1 or 3"},
        {"split_start(1, 4, 4)", "part < parts"},
        {"divup(1, 2)", "did you mean 'div_up'"},
        {"k", "repeat"},
        {"0 ? nothing : 1", "unknown name"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(vectors); i++)
        assert_problem(vectors[i][0], &ON_CORE, vectors[i][1]);
    assert_problem("x", &(struct expression_scope){0}, "belongs in runtime_args");
    assert_problem("split_count(4)", &(struct expression_scope){0}, "belongs in runtime_args");
}

static void nesting_cannot_exhaust_the_stack(void **state G_GNUC_UNUSED) {
    static const char *const openers[] = {"(", "-", "!", "min(", "1?", "0?0:"};
    for (size_t i = 0; i < G_N_ELEMENTS(openers); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        while (text->len < 1000000)
            g_string_append(text, openers[i]);
        assert_problem(text->str, &ON_CORE, "nesting");
    }
}

static void splits_tile_the_total(void **state G_GNUC_UNUSED) {
    for (int64_t parts = 1; parts <= 13; parts++) {
        for (int64_t total = 0; total < 40; total++) {
            int64_t next = 0;
            for (int64_t part = 0; part < parts; part++) {
                assert_int_equal(split_start(total, part, parts), next);
                int64_t count = split_count(total, part, parts);
                assert_in_range(split_count(total, 0, parts) - count, 0, 1);
                next += count;
            }
            assert_int_equal(next, total);
        }
    }
}

static void reals_are_read_whole_or_not_at_all(void **state G_GNUC_UNUSED) {
    double value;
    assert_true(literal_parse_real("-1.5e2", &value) && value == -150);
    assert_true(literal_parse_real(".5", &value) && value == 0.5);
    assert_true(literal_parse_real("-0.0", &value) && signbit(value));
    assert_true(literal_parse_real("-.inf", &value) && value == -INFINITY);
    assert_true(literal_parse_real("Infinity", &value) && value == INFINITY);
    assert_true(literal_parse_real("NaN", &value) && isnan(value));
    static const char *const others[] = {"",      ".",     "e",     "1,5", "1.5f",
                                         "1.2.3", "--1.0", "1e999", "0x1e"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        assert_false(literal_parse_real(others[i], &value));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_right),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(nesting_cannot_exhaust_the_stack),
        cmocka_unit_test(splits_tile_the_total),
        cmocka_unit_test(reals_are_read_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
