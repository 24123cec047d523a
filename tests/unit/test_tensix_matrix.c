/* The matrix unit's copies, element-wise operations and products, against double precision. */
#include "tests/unit/maths_bench.h"

static uint32_t broadcast_word(const struct maths_source *source, enum maths_broadcast broadcast,
                               unsigned row, unsigned column) {
    bool keeps_row = broadcast == MATHS_BROADCAST_NONE || broadcast == MATHS_BROADCAST_COLUMN;
    bool keeps_column = broadcast == MATHS_BROADCAST_NONE || broadcast == MATHS_BROADCAST_ROW;
    return word_at(&source->tile, source->shape, keeps_row ? row : 0, keeps_column ? column : 0);
}

static void copies_broadcast_and_leave_other_faces(void **state G_GNUC_UNUSED) {
    static const enum data_format formats[] = {FORMAT_BFLOAT16, FORMAT_TF32, FORMAT_INT32};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned n = 0; n < SHAPES * 4 * G_N_ELEMENTS(formats); n++) {
        struct tile shape = nth_shape(n);
        enum maths_broadcast broadcast = n / SHAPES % 4;
        struct maths_source source = random_source(random, formats[n / SHAPES / 4], shape);
        struct tensix_tile dst = uniform_source(FORMAT_INT32, 7).tile;
        maths_copy(source.format == FORMAT_BFLOAT16 ? DST_16 : DST_32, &dst, &source, broadcast);
        for (unsigned row = 0; row < shape.height; row++)
            for (unsigned column = 0; column < shape.width; column++)
                assert_int_equal(word_at(&dst, shape, row, column),
                                 broadcast_word(&source, broadcast, row, column));
        for (unsigned i = 0; i < TILE_VALUES; i++)
            assert_int_equal(dst.values[i] != 7, maths_rows(shape) >> i / FACE_SIDE & 1);
    }
}

static uint32_t copied(struct maths_mode mode, enum data_format format, uint32_t word) {
    struct maths_source source = uniform_source(format, word);
    struct tensix_tile dst;
    maths_copy(mode, &dst, &source, MATHS_BROADCAST_NONE);
    return dst.values[0];
}

static void only_a_whole_copy_keeps_special_values(void **state G_GNUC_UNUSED) {
    assert_int_equal(copied(DST_16, FORMAT_BFLOAT16, word_of(NAN)), word_of(NAN));
    assert_int_equal(copied(DST_32, FORMAT_BFLOAT16, word_of(NAN)), word_of(INFINITY));
    assert_int_equal(copied(DST_16, FORMAT_BFLOAT16, word_of(-0x1p-130F)), 0);
    assert_int_equal(copied(DST_32, FORMAT_BFLOAT16, word_of(-0.0F)), 0);
    assert_int_equal(copied(DST_32, FORMAT_FLOAT32, word_of(NAN)), word_of(NAN));
    assert_int_equal(copied(DST_32, FORMAT_FLOAT32, word_of(-0x1p-149F)), word_of(-0x1p-149F));
}

static void a_transpose_is_two_steps(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (unsigned n = 0; n < SHAPES; n++) {
        struct maths_source source = random_source(random, FORMAT_FLOAT32, nth_shape(n));
        struct tensix_tile whole = source.tile, in_steps = source.tile;
        struct tile turned = maths_transpose(&whole, source.shape, true, true);
        for (unsigned row = 0; row < source.shape.height; row++)
            for (unsigned column = 0; column < source.shape.width; column++)
                assert_int_equal(word_at(&whole, turned, column, row),
                                 word_at(&source.tile, source.shape, row, column));
        maths_transpose(&in_steps, source.shape, true, false);
        maths_transpose(&in_steps, source.shape, false, true);
        assert_memory_equal(&whole, &in_steps, sizeof whole);
    }
}

static uint32_t reused(bool is_wormhole, enum data_format format, enum data_format src_a_format) {
    struct maths_mode mode = {.is_wormhole = is_wormhole, .dst_32_bit = true};
    struct maths_source dst = uniform_source(FORMAT_FLOAT32, 0x3FFFFFFF), source;
    maths_reuse_dst(mode, &source, &dst.tile, WHOLE_TILE, format, src_a_format);
    assert_memory_equal(&dst.tile, &(struct tensix_tile){0}, sizeof dst.tile);
    return source.tile.values[TILE_VALUES - 1];
}

static void reuse_cuts_and_clears(void **state G_GNUC_UNUSED) {
    assert_int_equal(reused(true, FORMAT_TF32, FORMAT_TF32), 0x3FFFE000);
    assert_int_equal(reused(true, FORMAT_TF32, FORMAT_BFLOAT16), 0x3FFF0000);
    assert_int_equal(reused(false, FORMAT_TF32, FORMAT_BFLOAT16), 0x3FFFE000);
    assert_int_equal(reused(false, FORMAT_BFLOAT16, FORMAT_TF32), 0x3FFF0000);
}

/* How far a product of two tf32 values can fall short, as a share of it, after so many phases. */
static double fidelity_error(unsigned phases) {
    static const double errors[] = {0x1p-4 + 0x1p-6, 0x1p-6 + 0x1p-10, 0x1p-9, 0x1p-10};
    return errors[phases - 1];
}

/* What one accumulation can lose, as a share of the magnitudes of all that it adds. */
static double step_error(struct maths_mode mode) {
    return mode.dst_32_bit ? 0x1p-21 : 0x1p-8 + 0x1p-9;
}

static void check_eltwise(GRand *random, struct maths_mode mode, struct tile shape,
                          struct maths_eltwise how) {
    struct maths_source a = random_source(random, FORMAT_TF32, shape);
    struct maths_source b = random_source(random, FORMAT_TF32, shape);
    struct maths_source old = random_source(random, FORMAT_BFLOAT16, shape), dst = old;
    maths_eltwise(mode, &dst.tile, &a, &b, how);
    for (unsigned i = 0; i < shape.height * shape.width; i++) {
        unsigned row = i / shape.width, column = i % shape.width;
        double x = source_at(&a, row, column), z = source_at(&old, row, column);
        double y = real_of(broadcast_word(&b, how.broadcast, row, column));
        double got = source_at(&dst, row, column), step = step_error(mode);
        if (how.operation == MATHS_MULTIPLY)
            assert_near(got, z + x * y,
                        fidelity_error(how.phases) * fabs(x * y) +
                            how.phases * step * (fabs(x * y) + fabs(z)));
        else
            assert_near(got, z * how.accumulates + x + (how.operation == MATHS_ADD ? y : -y),
                        0x1p-11 * fmax(fabs(x), fabs(y)) + step * (fabs(x) + fabs(y) + fabs(z)));
    }
}

static void eltwise_is_within_its_bounds(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (unsigned n = 0; n < SHAPES * 4 * 3 * 2; n++) {
        struct maths_eltwise how = {n / SHAPES % 3, n / SHAPES / 3 % 4,
                                    g_rand_int_range(random, 1, 5), g_rand_boolean(random)};
        check_eltwise(random, n / SHAPES / 12 ? DST_32 : DST_16, nth_shape(n), how);
    }
}

/* dst + (a OPERATION b) */
static double combined(struct maths_mode mode, float dst, float a, enum maths_operator operation,
                       float b, unsigned phases) {
    struct maths_source x = uniform_source(FORMAT_TF32, word_of(a));
    struct maths_source y = uniform_source(FORMAT_TF32, word_of(b));
    struct maths_source z = uniform_source(FORMAT_FLOAT32, word_of(dst));
    struct maths_eltwise how = {.operation = operation, .phases = phases, .accumulates = true};
    maths_eltwise(mode, &z.tile, &x, &y, how);
    return real_of(z.tile.values[0]);
}

static void ties_go_their_own_ways(void **state G_GNUC_UNUSED) {
    /* The smaller operand's, DST's and the total's go away from zero; a term's go up. */
    assert_near(combined(DST_32, 0, 1, MATHS_ADD, 0x1p-11F, 1), 1 + 0x1p-10, 0);
    assert_near(combined(DST_32, 0, 1, MATHS_SUBTRACT, 0x1p-11F, 1), 1 - 0x1p-10, 0);
    assert_near(combined(DST_32, -0x1p-24F, 1, MATHS_ADD, 0, 1), 1 - 0x1p-23, 0);
    assert_near(combined(DST_16, 0, -1, MATHS_SUBTRACT, 0x1p-8F, 1), -1 - 0x1p-7, 0);
    assert_near(combined(DST_32, 1 + 0x1p-23F, 1, MATHS_ADD, 0, 1), 2 + 0x1p-22, 0);
    assert_near(combined(DST_32, 1, 0x1p-24F, MATHS_ADD, 0, 1), 1 + 0x1p-23, 0);
    assert_near(combined(DST_32, 1, -0x1p-24F, MATHS_ADD, 0, 1), 1, 0);
}

static void each_phase_adds_one_pair_of_parts(void **state G_GNUC_UNUSED) {
    float full = 2 - 0x1p-10F;
    double a_high = 2 - 0x1p-4, a = 2 - 0x1p-9, b_high = 2 - 0x1p-6, b = full;
    double wanted[] = {a_high * b_high, a * b_high, a * b_high + a_high * (b - b_high), a * b};
    for (unsigned phases = 1; phases <= 4; phases++)
        assert_near(combined(DST_32, 0, full, MATHS_MULTIPLY, full, phases), wanted[phases - 1], 0);
}

static void special_values_are_numbers(void **state G_GNUC_UNUSED) {
    assert_near(combined(DST_32, 0, INFINITY, MATHS_SUBTRACT, INFINITY, 1), 0, 0);
    assert_near(combined(DST_32, 0, NAN, MATHS_MULTIPLY, 0.25F, 4), 0x1.8p126, 0);
    assert_near(combined(DST_32, 0, 0x1p-130F, MATHS_MULTIPLY, 0x1p100F, 4), 0, 0);
    assert_near(combined(DST_32, 0, 0x1p-64F, MATHS_MULTIPLY, 0x1p-63F, 4), 0, 0);
    assert_true(combined(DST_16, 0, 0x1p127F, MATHS_MULTIPLY, -0x1p127F, 1) == -INFINITY);
    assert_near(combined(DST_16, 0, 0x1p127F, MATHS_MULTIPLY, 0x1p127F, 4), 0, 0);
}

static void wormhole_misplaces_minus_one_unit(void **state G_GNUC_UNUSED) {
    struct maths_mode wormhole = {.is_wormhole = true, .dst_32_bit = true};
    assert_near(combined(DST_32, -1 - 0x1p-23F, 1, MATHS_ADD, 0, 1), -0x1p-23, 0);
    assert_near(combined(wormhole, -1 - 0x1p-23F, 1, MATHS_ADD, 0, 1), -16, 0);
    assert_near(combined(wormhole, 1 + 0x1p-23F, -1, MATHS_ADD, 0, 1), 0x1p-23, 0);
}

static void check_matmul(GRand *random, struct maths_mode mode, struct tile left_shape,
                         unsigned width, unsigned phases) {
    struct tile shape = {left_shape.height, width}, right_shape = {left_shape.width, width};
    struct maths_source left = random_source(random, FORMAT_TF32, left_shape);
    struct maths_source right = random_source(random, FORMAT_TF32, right_shape);
    struct maths_source old = random_source(random, FORMAT_BFLOAT16, shape), dst = old;
    maths_matmul(mode, &dst.tile, &left, &right, phases);
    for (unsigned i = 0; i < shape.height * width; i++) {
        double sum = source_at(&old, i / width, i % width), magnitudes = fabs(sum);
        for (unsigned k = 0; k < left_shape.width; k++) {
            double product = source_at(&left, i / width, k) * source_at(&right, k, i % width);
            sum += product;
            magnitudes += fabs(product);
        }
        /* Seven of each eight products lose up to 2^-11 of the largest, and less in later phases.
         */
        double share = fidelity_error(phases) + 0x1p-8 + 2 * phases * step_error(mode);
        assert_near(source_at(&dst, i / width, i % width), sum, share * magnitudes);
    }
}

static void matmul_is_within_its_bounds(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (unsigned n = 0; n < SHAPES * 4; n++)
        for (unsigned phases = 1; phases <= 4; phases++)
            check_matmul(random, n / SHAPES % 2 ? DST_32 : DST_16, nth_shape(n),
                         n / SHAPES / 2 ? TILE_SIDE : FACE_SIDE, phases);
}

/* 1, plus `small` at that place along K. */
static double one_plus(float small, unsigned k) {
    struct maths_source left = uniform_source(FORMAT_TF32, word_of(1));
    struct maths_source right = uniform_source(FORMAT_TF32, 0);
    struct tensix_tile dst = {0};
    right.tile.values[0] = word_of(1);
    right.tile.values[tile_position(k, 0)] = word_of(small);
    maths_matmul(DST_32, &dst, &left, &right, 1);
    return real_of(dst.values[0]);
}

static void eight_products_share_an_exponent(void **state G_GNUC_UNUSED) {
    assert_near(one_plus(0x1p-11F, 7), 1 + 0x1p-10, 0);
    assert_near(one_plus(-0x1p-11F, 7), 1 - 0x1p-10, 0);
    assert_near(one_plus(0x1.Fp-12F, 7), 1, 0);
    assert_near(one_plus(0x1.Fp-12F, 8), 1 + 0x1.Fp-12, 0);
}

static struct maths_source random_int8(GRand *random, enum data_format format) {
    struct maths_source source = {.format = format, .shape = WHOLE_TILE};
    for (unsigned i = 0; i < TILE_VALUES; i++)
        source.tile.values[i] = g_rand_int(random) & (format == FORMAT_INT8 ? SIGN_BIT | 127 : 255);
    return source;
}

static int64_t integer_of(uint32_t word) {
    return word & SIGN_BIT ? -(int64_t)(word - SIGN_BIT) : word;
}

static void integers_are_exact_at_hifi4(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    struct maths_source a = random_int8(random, FORMAT_UINT8), b = random_int8(random, FORMAT_INT8);
    struct tensix_tile results[3] = {0}, product = {0};
    for (unsigned operation = 0; operation < 3; operation++)
        maths_eltwise(DST_32, &results[operation], &a, &b,
                      (struct maths_eltwise){.operation = operation, .phases = 4});
    maths_matmul(DST_32, &product, &b, &a, 4);
    for (unsigned i = 0; i < TILE_VALUES; i++) {
        int64_t x = integer_of(a.tile.values[i]), y = integer_of(b.tile.values[i]), sum = 0;
        assert_int_equal(integer_of(results[MATHS_ADD].values[i]), x + y);
        assert_int_equal(integer_of(results[MATHS_SUBTRACT].values[i]), x - y);
        assert_int_equal(integer_of(results[MATHS_MULTIPLY].values[i]), x * y);
        for (unsigned k = 0; k < TILE_SIDE; k++)
            sum += integer_of(b.tile.values[tile_position(i / TILE_SIDE, k)]) *
                   integer_of(a.tile.values[tile_position(k, i % TILE_SIDE)]);
        assert_int_equal(integer_of(word_at(&product, WHOLE_TILE, i / TILE_SIDE, i % TILE_SIDE)),
                         sum);
    }
}

static void integer_products_have_phases_and_saturate(void **state G_GNUC_UNUSED) {
    struct maths_source a = uniform_source(FORMAT_UINT8, 255);
    struct tensix_tile dst = {.values = {0, INT32_MAX - 1}};
    maths_eltwise(DST_32, &dst, &a, &a,
                  (struct maths_eltwise){.operation = MATHS_MULTIPLY, .phases = 1});
    assert_int_equal(dst.values[0], 0xE0 * 0xF0);
    assert_int_equal(dst.values[1], INT32_MAX);
}

static void only_like_operands_combine(void **state G_GNUC_UNUSED) {
    assert_true(maths_can_combine(FORMAT_TF32, FORMAT_BFLOAT16));
    assert_true(maths_can_combine(FORMAT_INT8, FORMAT_UINT8));
    assert_false(maths_can_combine(FORMAT_INT8, FORMAT_BFLOAT16));
    assert_false(maths_can_combine(FORMAT_FLOAT32, FORMAT_FLOAT32));
    assert_false(maths_can_combine(FORMAT_INT32, FORMAT_INT32));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_broadcast_and_leave_other_faces),
        cmocka_unit_test(only_a_whole_copy_keeps_special_values),
        cmocka_unit_test(a_transpose_is_two_steps),
        cmocka_unit_test(reuse_cuts_and_clears),
        cmocka_unit_test(eltwise_is_within_its_bounds),
        cmocka_unit_test(ties_go_their_own_ways),
        cmocka_unit_test(each_phase_adds_one_pair_of_parts),
        cmocka_unit_test(special_values_are_numbers),
        cmocka_unit_test(wormhole_misplaces_minus_one_unit),
        cmocka_unit_test(matmul_is_within_its_bounds),
        cmocka_unit_test(eight_products_share_an_exponent),
        cmocka_unit_test(integers_are_exact_at_hifi4),
        cmocka_unit_test(integer_products_have_phases_and_saturate),
        cmocka_unit_test(only_like_operands_combine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
