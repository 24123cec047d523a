/* Reductions: their results in each shape, where they lose bits, and what a cleared row is. */
#include "tests/unit/maths_bench.h"

enum { TILES = 3 };

static struct maths_reduce reduction(enum maths_reduction along, bool is_max) {
    return (struct maths_reduce){.along = along, .is_max = is_max, .phases = 4};
}

/* Each result against all the elements that it stands for. The scaler is 1. */
static void check_results(const struct tensix_tile *dst, const struct maths_source data[TILES],
                          struct maths_reduce how) {
    struct tile shape = data->shape;
    unsigned rows = how.along == MATHS_REDUCE_ROW ? shape.height : 1;
    unsigned columns = how.along == MATHS_REDUCE_COLUMN ? shape.width : 1;
    for (unsigned result = 0; result < rows * columns; result++) {
        double sum = 0, magnitudes = 0, max = -INFINITY;
        for (unsigned i = 0; i < TILES * shape.height * shape.width; i++) {
            unsigned row = i / TILES / shape.width, column = i / TILES % shape.width;
            if (row % rows + column % columns != result)
                continue;
            double value = source_at(&data[i % TILES], row, column);
            sum += value;
            magnitudes += fabs(value);
            max = fmax(max, value);
        }
        /* A sum loses 2^-8 in its groups, 2^-10 in SrcA, and 2^-10 to each tile's cut. */
        assert_near(real_of(word_at(dst, shape, result % rows, result % columns)),
                    how.is_max ? max : sum, how.is_max ? 0 : 0x1p-7 * magnitudes);
    }
}

static void sums_and_maxima_match_in_every_shape(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    struct maths_source one = uniform_source(FORMAT_TF32, word_of(1)), data[TILES];
    for (unsigned n = 0; n < SHAPES * 3 * 2 * 2; n++) {
        struct maths_reduce how = reduction(MATHS_REDUCE_ROW + n / SHAPES % 3, n / SHAPES / 3 % 2);
        bool is_negative = n / SHAPES / 6; /* so that padding of zeros would win a max */
        struct tensix_tile dst = {0};
        uint64_t written = 0;
        for (unsigned t = 0; t < TILES; t++) {
            data[t] = random_source(random, FORMAT_TF32, nth_shape(n));
            for (unsigned i = 0; is_negative && i < TILE_VALUES; i++)
                data[t].tile.values[i] |= SIGN_BIT;
            maths_reduce(DST_32, &dst, &written, &data[t], &one, how);
        }
        check_results(&dst, data, how);
    }
}

static double reduced(float value, float scale, uint64_t written, struct maths_reduce how) {
    struct maths_source data = uniform_source(FORMAT_BFLOAT16, word_of(value));
    struct maths_source scaler = uniform_source(FORMAT_BFLOAT16, word_of(scale));
    struct tensix_tile dst = {0};
    maths_reduce(DST_16, &dst, &written, &data, &scaler, how);
    return real_of(dst.values[0]);
}

static void a_scalar_is_scaled_twice(void **state G_GNUC_UNUSED) {
    assert_near(reduced(1, 0.25F, 0, reduction(MATHS_REDUCE_ROW, false)), 8, 0);
    assert_near(reduced(1, 0.25F, 0, reduction(MATHS_REDUCE_COLUMN, false)), 8, 0);
    assert_near(reduced(1, 0.25F, 0, reduction(MATHS_REDUCE_SCALAR, false)), 64, 0);
}

static void a_max_takes_only_its_scalers_exponent(void **state G_GNUC_UNUSED) {
    assert_near(reduced(5, -3, 0, reduction(MATHS_REDUCE_COLUMN, true)), 10, 0);
    assert_near(reduced(5, 0, 1, reduction(MATHS_REDUCE_COLUMN, true)), 0, 0);
}

static void a_written_zero_wins_a_max_and_a_cleared_one_does_not(void **state G_GNUC_UNUSED) {
    for (unsigned along = MATHS_REDUCE_ROW; along <= MATHS_REDUCE_SCALAR; along++) {
        assert_near(reduced(-2, 1, 0, reduction(along, true)), -2, 0);
        assert_near(reduced(-2, 1, 1, reduction(along, true)), 0, 0);
    }
}

/* How many fraction bits are left of a sum that has 20, all ones. */
static int bits_kept(bool is_wormhole, enum data_format data_format, enum data_format scaler_format,
                     struct maths_reduce how) {
    struct maths_mode mode = {.is_wormhole = is_wormhole, .dst_32_bit = true};
    struct maths_source data = uniform_source(data_format, 0);
    struct maths_source one = uniform_source(scaler_format, word_of(1));
    unsigned far = how.along == MATHS_REDUCE_ROW ? tile_position(0, 8) : tile_position(8, 0);
    data.tile.values[0] = word_of(2);
    data.tile.values[far] = word_of(-0x1p-20F);
    struct tensix_tile dst = {0};
    maths_reduce(mode, &dst, &(uint64_t){0}, &data, &one, how);
    return -ilogb(2 - real_of(dst.values[0]));
}

static void cuts_depend_on_formats_and_chip(void **state G_GNUC_UNUSED) {
    enum data_format wide = FORMAT_TF32, narrow = FORMAT_BFLOAT16;
    struct maths_reduce row = reduction(MATHS_REDUCE_ROW, false);
    struct maths_reduce scalar = reduction(MATHS_REDUCE_SCALAR, false), enforced = row;
    enforced.enforce_fp32_accumulation = true;
    for (int is_wormhole = 0; is_wormhole < 2; is_wormhole++) {
        assert_int_equal(bits_kept(is_wormhole, wide, wide, row), 10);
        assert_int_equal(bits_kept(is_wormhole, wide, narrow, row), 7);
        assert_int_equal(bits_kept(is_wormhole, narrow, wide, row), is_wormhole ? 7 : 10);
        assert_int_equal(bits_kept(is_wormhole, narrow, narrow, enforced), 20);
        /* The multiplier never uses SrcA's tenth bit. */
        assert_int_equal(bits_kept(is_wormhole, wide, wide, scalar), 9);
        assert_int_equal(bits_kept(is_wormhole, wide, narrow, scalar), is_wormhole ? 9 : 7);
        assert_int_equal(bits_kept(is_wormhole, narrow, wide, scalar), 7);
        assert_int_equal(
            bits_kept(is_wormhole, narrow, narrow, reduction(MATHS_REDUCE_COLUMN, false)), 20);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_and_maxima_match_in_every_shape),
        cmocka_unit_test(a_scalar_is_scaled_twice),
        cmocka_unit_test(a_max_takes_only_its_scalers_exponent),
        cmocka_unit_test(a_written_zero_wins_a_max_and_a_cleared_one_does_not),
        cmocka_unit_test(cuts_depend_on_formats_and_chip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
