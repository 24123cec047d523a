/* What passes a comparison, and what is said of that which does not. */
#include <math.h>
#include <string.h>

#include "host/model/tensor/pages.h"
#include "tests/unit/tensor_bench.h"

struct subject {
    struct tensor_bench *bench;
    struct tensor *tensor;
    struct tensor_view *view;
    char *text; /* of the last comparison: empty, or the summary and the details, a line each */
    struct page_location first;
};

static int set_up(void **state) {
    struct subject *subject = *state = g_new0(struct subject, 1);
    subject->bench = tensor_bench_new("p150");
    return 0;
}

static int tear_down(void **state) {
    struct subject *subject = *state;
    tensor_bench_free(subject->bench);
    g_free(subject->text);
    g_free(subject);
    return 0;
}

static void load(struct subject *subject, struct tensor_spec tensor) {
    subject->tensor = tensor_bench_place(subject->bench, tensor);
    subject->view = tensor_bench_load(subject->bench, subject->tensor);
}

static void *page(const struct subject *subject, uint32_t index) {
    return tensor_bench_page(subject->tensor, subject->view, index);
}

static const char *compare(struct subject *subject) {
    struct tensor_difference *difference;
    const struct case_tensor *entry = tensor_bench_entry(subject->bench, subject->tensor);
    assert_true(expectation_compare(&entry->expected, subject->view, &difference, NULL));
    GString *text = g_string_new(difference ? difference->summary : "");
    for (unsigned i = 0; difference && i < difference->details->len; i++)
        g_string_append_printf(text, "\n%s", (char *)difference->details->pdata[i]);
    if (difference)
        subject->first = difference->first;
    difference_free(difference);
    g_free(subject->text);
    return subject->text = g_string_free(text, false);
}

static void assert_says(struct subject *subject, const char *words) {
    if (!strstr(compare(subject), words))
        fail_msg("\"%s\" lacks \"%s\"", subject->text, words);
}

static void a_difference_is_counted_listed_and_mapped(void **state) {
    struct subject *subject = *state;
    load(subject, (struct tensor_spec){.dtype = FORMAT_INT32,
                                       .layout = LAYOUT_TILE,
                                       .shape = SHAPE(2, 20, 128),
                                       .data = ARANGE(0),
                                       .expect = ARANGE(0)});
    assert_string_equal(compare(subject), "");
    ((int32_t *)page(subject, 1))[256 + 16 + 2] = -9;
    poison_fill(page(subject, 7), 8);
    assert_string_equal(
        compare(subject),
        "tensor 't' is not as expected: 3 of 5120 elements differ, 2 of them never written\n"
        "[0, 1, 50] in page 1, DRAM bank 1: got -9, wanted 178\n"
        "[1, 0, 96] in page 7, DRAM bank 7: got -5898331, wanted 2656 (never written)\n"
        "[1, 0, 97] in page 7, DRAM bank 7: got -5898331, wanted 2657 (never written)\n"
        "map of tiles (. right, X wrong, ? never written):\n"
        "  tile 0  .X..\n"
        "  tile 4  ...?");
    assert_int_equal(subject->first.node, NODE_FIRST_DRAM + 1);
    assert_int_equal(subject->first.address, subject->tensor->address + 4 * (256 + 16 + 2));
}

static void a_large_map_is_scaled_down(void **state) {
    struct subject *subject = *state;
    load(subject, (struct tensor_spec){.dtype = FORMAT_UINT8,
                                       .shape = SHAPE(2050, 4),
                                       .memory = MEMORY_L1,
                                       .data = FILL(1),
                                       .expect = FILL(1)});
    *(uint8_t *)page(subject, 81 + 110) = 2;
    assert_says(subject,
                "1 of 8200 elements differs\n[191, 0] in page 191, L1 bank 81 on core (0,0)");
    assert_says(subject, "map of rows, 3 to a mark");
    assert_says(subject, "..X\n  row  192  ...");
    load(subject, (struct tensor_spec){.dtype = FORMAT_UINT8,
                                       .layout = LAYOUT_TILE,
                                       .tile = {1, 16},
                                       .shape = SHAPE(33, 16 * 65),
                                       .expect = FILL(1)});
    assert_says(subject, "map of tiles, 3 x 2 to a mark");
    assert_says(subject, "\n  tile 1950  ?????????????????????????????????");
}

static void poison_is_told_in_every_dtype(void **state) {
    struct subject *subject = *state;
    for (unsigned i = 0; i < 8; i++) {
        struct tensor_spec tensor = {.layout = LAYOUT_TILE,
                                     .shape = SHAPE(3, 5),
                                     .expect = FILL(1),
                                     .tolerance = {.has_atol = true, .atol = INFINITY}};
        format_find(format_names()[i], &tensor.dtype);
        load(subject, tensor);
        assert_says(subject, "15 of 15 elements differ, and were never written");
    }
}

static void with_no_tolerance_bits_count(void **state) {
    struct subject *subject = *state;
    load(subject, (struct tensor_spec){.shape = SHAPE(1), .data = FILL(-0.0), .expect = FILL(0)});
    assert_says(subject, "got -0, wanted 0");
    load(subject, (struct tensor_spec){.shape = SHAPE(1), .data = FILL(NAN), .expect = FILL(NAN)});
    assert_string_equal(compare(subject), "");
    *(uint32_t *)page(subject, 0) ^= 1;
    assert_says(subject, "got nan (0x7fc00001), wanted nan (0x7fc00000)");
}

static void a_tolerance_is_absolute_plus_relative(void **state) {
    static const struct {
        double got, wanted;
        bool passes;
    } vectors[] = {
        {10.5, 8, true},      {10.51, 8, false},
        {-5.5, -8, true},     {8, 5.5, false},
        {NAN, 8, false},      {8, NAN, false},
        {-NAN, NAN, true},    {INFINITY, INFINITY, true},
        {8, INFINITY, false}, {-INFINITY, INFINITY, false},
    };
    struct subject *subject = *state;
    struct tensor_spec tensor = {
        .shape = SHAPE(1),
        .tolerance = {.has_atol = true, .has_rtol = true, .atol = 0.5, .rtol = 0.25}};
    for (size_t i = 0; i < G_N_ELEMENTS(vectors); i++) {
        tensor.data = (struct tensor_values)FILL(vectors[i].got);
        tensor.expect = (struct tensor_values)FILL(vectors[i].wanted);
        load(subject, tensor);
        assert_int_equal(*compare(subject) == '\0', vectors[i].passes);
    }
    tensor.data.kind = VALUES_NONE;
    tensor.expect.number = NAN;
    load(subject, tensor);
    assert_says(subject, "never written");
}

static void a_pcc_judges_the_whole(void **state) {
    struct subject *subject = *state;
    load(subject, (struct tensor_spec){.shape = SHAPE(4),
                                       .data = ARANGE(1e6),
                                       .expect = ARANGE(0),
                                       .tolerance = {.has_pcc = true, .pcc = 0.9}});
    assert_string_equal(compare(subject), "");
    memcpy(page(subject, 0), (float[]){0, 2, 1, 4}, 16);
    assert_says(subject, "its PCC is 0.831521, below 0.9, and 3 of 4 elements differ");
    memcpy(page(subject, 0), (float[]){0, 1, 2, NAN}, 16);
    assert_says(subject, "1 of 4 elements differs");
    memcpy(page(subject, 0), (float[]){1, 1, 1, 1}, 16);
    assert_says(subject, "its PCC is 0,");
}

static void padding_counts_only_when_asked(void **state) {
    struct subject *subject = *state;
    struct tensor_spec tensor = {.dtype = FORMAT_BFLOAT16,
                                 .layout = LAYOUT_TILE,
                                 .shape = SHAPE(30),
                                 .data = FILL(1),
                                 .expect = FILL(1)};
    load(subject, tensor);
    assert_string_equal(compare(subject), "");
    tensor.expect_padding = (struct tensor_values)FILL(0);
    load(subject, tensor);
    assert_says(subject, "994 padding elements differ, and were never written\npadding [30] in");
    assert_says(subject, "\npadding [1, 0] in page 0");
}

int main(void) {
#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(a_difference_is_counted_listed_and_mapped),
        TEST(a_large_map_is_scaled_down),
        TEST(poison_is_told_in_every_dtype),
        TEST(with_no_tolerance_bits_count),
        TEST(a_tolerance_is_absolute_plus_relative),
        TEST(a_pcc_judges_the_whole),
        TEST(padding_counts_only_when_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
