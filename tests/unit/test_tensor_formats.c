/* Data formats: their sizes, their rounding, and which values fit them. */
#include <math.h>

#include "host/model/tensor/block_float.h"
#include "host/model/tensor/convert.h"
#include "tests/unit/tensor_bench.h"

static uint32_t bits_of(float value) {
    uint32_t bits;
    number_write(format_plain_type(FORMAT_FLOAT32), &bits, value);
    return bits;
}

static void tiles_have_upstreams_sizes(void **state G_GNUC_UNUSED) {
    static const struct {
        const char *name;
        unsigned value, height, width, bytes;
    } vectors[] = {
        {"float32", 0, 32, 32, 4096},  {"Float16_b", 5, 32, 32, 2048},
        {"BFLOAT16", 5, 16, 32, 1024}, {"Bfp8_b", 6, 32, 32, 1088},
        {"bfloat8_b", 6, 16, 32, 544}, {"bfloat8_b", 6, 1, 32, 48},
        {"bfloat4_b", 7, 32, 32, 576}, {"bfloat4_b", 7, 8, 16, 80},
        {"Bfp2_b", 15, 32, 32, 320},   {"Lf8", 10, 32, 32, 1024},
        {"Int16", 13, 32, 32, 2048},   {"RawUInt32", 242, 1, 16, 64},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(vectors); i++) {
        enum data_format format;
        assert_true(format_find(vectors[i].name, &format));
        assert_int_equal(format, vectors[i].value);
        struct tile tile = {vectors[i].height, vectors[i].width};
        assert_int_equal(format_tile_bytes(format, tile), vectors[i].bytes);
    }
    assert_false(format_find("float64", &(enum data_format){0}));
}

static void bfloat16_rounds_to_nearest_even(void **state G_GNUC_UNUSED) {
    assert_int_equal(bfloat16_from_float(1 + 0x1p-8F), 0x3F80);
    assert_int_equal(bfloat16_from_float(1 + 0x3p-8F), 0x3F82);
    assert_int_equal(bfloat16_from_float(1 + 0x1p-8F + 0x1p-23F), 0x3F81);
    assert_int_equal(bfloat16_from_float(-0.0F), 0x8000);
    assert_int_equal(bfloat16_from_float(-INFINITY), 0xFF80);
    assert_int_equal(bfloat16_from_float(__builtin_nansf("1")), 0x7FC0);
}

static void a_double_is_rounded_only_once(void **state G_GNUC_UNUSED) {
    uint16_t bits;
    number_write(format_plain_type(FORMAT_BFLOAT16), &bits, 1 + 0x1p-8 + 0x1p-40);
    assert_int_equal(bits, 0x3F81);
    number_write(format_plain_type(FORMAT_BFLOAT16), &bits, -(1 + 0x3p-8 - 0x1p-40));
    assert_int_equal(bits, 0xBF81);
}

static void every_bfloat16_survives_a_dump(void **state G_GNUC_UNUSED) {
    struct number_type narrow = format_plain_type(FORMAT_BFLOAT16);
    struct number_type wide = format_plain_type(FORMAT_FLOAT32);
    for (uint32_t bits = 0; bits <= UINT16_MAX; bits++) {
        uint32_t dumped, back = 0;
        numbers_convert(wide, &dumped, narrow, &bits, 1);
        numbers_convert(narrow, &back, wide, &dumped, 1);
        assert_int_equal(dumped, bits << 16);
        assert_int_equal(back, bits);
    }
}

static void block_floats_round_as_upstream(void **state G_GNUC_UNUSED) {
    static const struct {
        float value;
        unsigned bits, code;
        float back;
    } vectors[] = {
        /* With the exponent of 4, a step is 1/16 in eight bits and 1 in four. */
        {4, 8, 0x40, 4},
        {-1, 8, 0x90, -1},
        {0.03125F, 8, 0, 0},
        {0.09375F, 8, 2, 0.125F},
        {-0.01F, 8, 0, 0},
        {7.99F, 8, 0x7F, 7.9375F},
        {1e-30F, 8, 0, 0},
        {2.5F, 4, 2, 2},
        {-3.5F, 4, 0xC, -4},
        {7.9F, 4, 7, 7},
        {0.5F + 0x1p-24F, 4, 0, 0}, /* its last bit is shifted out */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(vectors); i++) {
        assert_int_equal(block_encode(bits_of(vectors[i].value), 129, vectors[i].bits),
                         vectors[i].code);
        assert_int_equal(block_decode(vectors[i].code, 129, vectors[i].bits),
                         bits_of(vectors[i].back));
    }
}

static void block_floats_decode_to_their_definition(void **state G_GNUC_UNUSED) {
    for (int exponent = 0; exponent < 255; exponent++)
        for (unsigned magnitude = 0; magnitude < 128; magnitude++)
            assert_int_equal(block_decode(magnitude, (uint8_t)exponent, 8),
                             bits_of((float)ldexp(magnitude / 64.0, exponent - 127)));
}

static void values_fit_exactly_or_not_at_all(void **state G_GNUC_UNUSED) {
    static const struct {
        enum data_format dtype;
        double fits, too_much;
    } vectors[] = {
        {FORMAT_UINT32, 4294967295, 4294967296},
        {FORMAT_UINT32, 0, -1},
        {FORMAT_INT32, -2147483648, -2147483649},
        {FORMAT_INT32, 2147483647, 2147483648},
        {FORMAT_UINT16, 65535, 65536},
        {FORMAT_UINT8, 255, 256},
        {FORMAT_UINT8, 2, 2.5},
        {FORMAT_INT32, 0, NAN},
        {FORMAT_FLOAT32, INFINITY, 1e39},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(vectors); i++) {
        struct number_type type = format_plain_type(vectors[i].dtype);
        uint32_t element;
        assert_true(number_write(type, &element, vectors[i].fits));
        assert_true(number_read(type, &element) == vectors[i].fits);
        assert_false(number_write(type, &element, vectors[i].too_much));
    }
}

static void integers_are_never_rounded(void **state G_GNUC_UNUSED) {
    struct number_type int64 = {NUMBER_SIGNED, 8, false};
    const int64_t numbers[] = {-256, 257, (1 << 24) + 1, (INT64_C(1) << 60) + 1};
    uint32_t elements[4];
    assert_int_equal(
        numbers_convert(format_plain_type(FORMAT_BFLOAT16), elements, int64, numbers, 4), 1);
    assert_int_equal(
        numbers_convert(format_plain_type(FORMAT_FLOAT32), elements, int64, numbers, 4), 2);
    assert_int_equal(
        numbers_convert(format_plain_type(FORMAT_FLOAT32), elements, int64, numbers + 3, 1), 0);
}

static void numbers_print_briefly(void **state G_GNUC_UNUSED) {
    g_autofree char *tenth = number_text(format_plain_type(FORMAT_FLOAT32), &(float){0.1F});
    g_autofree char *least =
        number_text((struct number_type){NUMBER_SIGNED, 8, false}, &(int64_t){INT64_MIN});
    g_autofree char *large = double_text(4294967296);
    assert_string_equal(tenth, "0.1");
    assert_string_equal(least, "-9223372036854775808");
    assert_string_equal(large, "4294967296");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_have_upstreams_sizes),
        cmocka_unit_test(bfloat16_rounds_to_nearest_even),
        cmocka_unit_test(a_double_is_rounded_only_once),
        cmocka_unit_test(every_bfloat16_survives_a_dump),
        cmocka_unit_test(block_floats_round_as_upstream),
        cmocka_unit_test(block_floats_decode_to_their_definition),
        cmocka_unit_test(values_fit_exactly_or_not_at_all),
        cmocka_unit_test(integers_are_never_rounded),
        cmocka_unit_test(numbers_print_briefly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
