/* The unpacker and the packer: layouts in L1, rounding, ReLU, masks and accumulation. */
#include "tests/unit/maths_bench.h"

static const enum data_format plain_formats[] = {FORMAT_FLOAT32, FORMAT_BFLOAT16, FORMAT_INT32,
                                                 FORMAT_UINT32,  FORMAT_UINT16,   FORMAT_UINT8,
                                                 FORMAT_INT8};

static struct maths_layout tile_of(enum data_format format) {
    return (struct maths_layout){.format = format, .shape = WHOLE_TILE};
}

static size_t extent(struct maths_layout layout) {
    struct maths_span span = maths_span(layout);
    return (span.rows - 1) * span.stride + span.bytes;
}

/* No element is zero, denormal or NaN. Its size is exact, so that ASan sees any step outside. */
static uint8_t *random_l1(GRand *random, struct maths_layout layout) {
    uint8_t *l1 = g_malloc0(extent(layout));
    for (size_t i = 0; i < extent(layout); i++)
        l1[i] = g_rand_int_range(random, 1, 0x7F) | (g_rand_int(random) & 0x80);
    return l1;
}

/* Through DST of the width that leaves that format as it is. */
static void convert(uint8_t *to, struct maths_layout to_layout, const uint8_t *from,
                    struct maths_layout from_layout) {
    struct maths_mode mode = from_layout.format == FORMAT_UINT16 ? DST_16 : DST_32;
    struct maths_source source;
    struct tensix_tile dst;
    maths_unpack(mode, &source, from, from_layout, true);
    maths_copy(mode, &dst, &source, MATHS_BROADCAST_NONE);
    maths_pack(mode, to, &dst, &(struct maths_pack){.layout = to_layout});
}

static void tilize_and_untilize(GRand *random, struct maths_layout rows) {
    struct maths_layout faces = {.format = rows.format, .shape = rows.shape};
    unsigned size = format_bits(rows.format) / 8, face_rows = MIN(rows.shape.height, FACE_SIDE);
    g_autofree uint8_t *input = random_l1(random, rows);
    g_autofree uint8_t *tile = g_malloc0(extent(faces));
    g_autofree uint8_t *output = g_malloc0(extent(rows));
    convert(tile, faces, input, rows);
    convert(output, rows, tile, faces);
    for (size_t i = 0; i < extent(rows); i++) {
        unsigned row = i / rows.stride, column = i % rows.stride / size;
        bool is_inside = column < (rows.narrow_width ? rows.narrow_width : rows.shape.width);
        unsigned face = row / 16 * (rows.shape.width / 16) + column / 16;
        unsigned element = (face * face_rows + row % 16) * 16 + column % 16;
        assert_int_equal(output[i], is_inside ? input[i] : 0);
        if (is_inside)
            assert_int_equal(tile[element * size + i % size], input[i]);
    }
}

static void rows_and_faces_hold_the_same_elements(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t f = 0; f < G_N_ELEMENTS(plain_formats); f++)
        for (unsigned n = 0; n < 2 * SHAPES; n++) {
            struct maths_layout rows = {plain_formats[f], nth_shape(n), 144, 0};
            if (n >= SHAPES)
                rows.narrow_width = g_rand_int_range(random, 1, (int)rows.shape.width);
            tilize_and_untilize(random, rows);
        }
}

static void a_narrow_tiles_lower_half_is_its_second_face(void **state G_GNUC_UNUSED) {
    uint16_t l1[2 * FACE_VALUES] = {[FACE_VALUES] = 7};
    struct maths_source source;
    struct maths_layout layout = {.format = FORMAT_UINT16, .shape = {32, 16}};
    maths_unpack(DST_16, &source, (uint8_t *)l1, layout, false);
    assert_int_equal(source.tile.values[FACE_VALUES], 7);

    layout.shape = (struct tile){2, 32};
    l1[2 * FACE_SIDE] = 9;
    memset(&source, 0xFF, sizeof source);
    maths_unpack(DST_16, &source, (uint8_t *)l1, layout, false);
    for (unsigned i = 0; i < 2 * FACE_VALUES; i++)
        assert_int_equal(source.tile.values[i], i == FACE_VALUES ? 9 : 0);
}

static void float32_is_cut_on_its_way_to_a_source(void **state G_GNUC_UNUSED) {
    struct maths_source l1 = uniform_source(FORMAT_FLOAT32, 0x3FFFFFFF), source;
    const uint8_t *bytes = (const uint8_t *)l1.tile.values;
    maths_unpack(DST_16, &source, bytes, tile_of(FORMAT_FLOAT32), false);
    assert_int_equal(source.tile.values[0], 0x3FFF0000);
    maths_unpack(DST_32, &source, bytes, tile_of(FORMAT_FLOAT32), false);
    assert_int_equal(source.tile.values[0], 0x3FFFE000);
    maths_unpack(DST_32, &source, bytes, tile_of(FORMAT_TF32), false);
    assert_int_equal(source.tile.values[0], 0x3FFFE000);
    maths_unpack(DST_32, &source, bytes, tile_of(FORMAT_FLOAT32), true);
    assert_int_equal(source.tile.values[0], 0x3FFFFFFF);
}

static void check_block_elements(enum data_format format, int exponent) {
    unsigned bits = format_bits(format), sign = 1U << (bits - 1);
    uint8_t l1[1088];
    memset(l1, exponent, 64);
    for (unsigned i = 0; i < TILE_VALUES; i++)
        l1[64 + i] = i;
    struct maths_source source;
    maths_unpack(DST_16, &source, l1, tile_of(format), false);
    for (unsigned i = 0; i < TILE_VALUES; i++) {
        unsigned element = l1[64 + i * bits / 8] >> i * bits % 8 & (2 * sign - 1);
        float magnitude = ldexpf(element % sign, exponent - 127 - (int)(bits - 2));
        float wanted = element == sign ? -INFINITY : element & sign ? -magnitude : magnitude;
        assert_int_equal(source.tile.values[i], word_of(wanted));
    }
}

static void block_floats_unpack_to_their_definition(void **state G_GNUC_UNUSED) {
    for (int exponent = 7; exponent < 255; exponent += 19) {
        check_block_elements(FORMAT_BFLOAT8_B, exponent);
        check_block_elements(FORMAT_BFLOAT4_B, exponent);
    }
}

/* The errors are in units of the last place that the largest value of each 16 gets. */
static void check_block_error(GRand *random, struct maths_layout layout, bool is_precise,
                              double bound) {
    struct maths_mode mode = {.dst_32_bit = true, .bfp8_pack_precise = is_precise};
    struct maths_source dst = random_source(random, FORMAT_BFLOAT16, layout.shape), back;
    g_autofree uint8_t *l1 = g_malloc0(extent(layout));
    maths_pack(mode, l1, &dst.tile, &(struct maths_pack){.layout = layout});
    maths_unpack(mode, &back, l1, layout, false);
    unsigned face_rows = MIN(layout.shape.height, FACE_SIDE);
    for (unsigned row = 0; row < maths_faces(layout.shape) * face_rows; row++) {
        unsigned first = row / face_rows * FACE_VALUES + row % face_rows * FACE_SIDE;
        double unit = ldexp(1, l1[row] - 127 - (int)(format_bits(layout.format) - 2)), largest = 0;
        for (unsigned i = first; i < first + FACE_SIDE; i++) {
            assert_near(real_of(back.tile.values[i]), real_of(dst.tile.values[i]), bound * unit);
            largest = fmax(largest, fabs(real_of(back.tile.values[i])));
        }
        assert_int_equal(ilogb(largest), l1[row] - 127);
    }
}

static void block_floats_pack_within_their_last_place(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (unsigned n = 0; n < SHAPES; n++) {
        struct maths_layout layout = {.format = FORMAT_BFLOAT8_B, .shape = nth_shape(n)};
        check_block_error(random, layout, true, 0.5);
        check_block_error(random, layout, false, 0.75); /* rounded twice */
        layout.format = FORMAT_BFLOAT4_B;
        check_block_error(random, layout, true, 1); /* cut */
    }
}

/* The first element that a tile full of `word` packs to, over a buffer full of `old`. */
static uint32_t packed_over(struct maths_mode mode, uint32_t old, uint32_t word,
                            struct maths_pack how) {
    struct maths_source dst = uniform_source(FORMAT_FLOAT32, word);
    struct maths_source l1 = uniform_source(FORMAT_FLOAT32, old);
    maths_pack(mode, (uint8_t *)l1.tile.values, &dst.tile, &how);
    unsigned first = format_exponent_bytes(how.layout.format, WHOLE_TILE) / sizeof word;
    return l1.tile.values[first] & UINT32_MAX >> (32 - format_bits(how.layout.format));
}

static uint32_t packed(struct maths_mode mode, uint32_t word, enum data_format format) {
    return packed_over(mode, 0, word, (struct maths_pack){.layout = tile_of(format)});
}

static void floats_round_half_away_and_lose_special_values(void **state G_GNUC_UNUSED) {
    assert_int_equal(packed(DST_32, word_of(1 + 0x1p-8F), FORMAT_BFLOAT16), 0x3F81);
    assert_int_equal(packed(DST_32, word_of(-1 - 0x1p-8F), FORMAT_BFLOAT16), 0xBF81);
    assert_int_equal(packed(DST_32, word_of(1 + 0x1p-8F) - 1, FORMAT_BFLOAT16), 0x3F80);
    assert_int_equal(packed(DST_32, word_of(1 + 0x1p-11F), FORMAT_TF32), word_of(1 + 0x1p-10F));
    assert_int_equal(packed(DST_32, UINT32_MAX, FORMAT_BFLOAT16), 0xFF80);
    assert_int_equal(packed(DST_32, word_of(-0x1p-130F), FORMAT_BFLOAT16), 0);
    assert_int_equal(packed(DST_32, word_of(0x1p-126F) - 1, FORMAT_BFLOAT16), 0x0080);
    assert_int_equal(packed(DST_32, UINT32_MAX, FORMAT_FLOAT32), UINT32_MAX);
    assert_int_equal(packed(DST_16, word_of(NAN), FORMAT_FLOAT32), word_of(INFINITY));
    assert_int_equal(packed(DST_16, word_of(-0.0F), FORMAT_FLOAT32), 0);
}

static void a_precise_pack_stops_at_127_and_the_other_carries(void **state G_GNUC_UNUSED) {
    uint32_t almost_two = word_of(2 - 0x1p-7F);
    struct maths_mode precise = {.bfp8_pack_precise = true};
    assert_int_equal(packed(precise, almost_two, FORMAT_BFLOAT8_B), 127);
    assert_int_equal(packed(DST_16, almost_two, FORMAT_BFLOAT8_B), 64);
}

static void integers_saturate(void **state G_GNUC_UNUSED) {
    assert_int_equal(packed(DST_32, 256, FORMAT_UINT8), 255);
    assert_int_equal(packed(DST_32, SIGN_BIT | 5, FORMAT_UINT8), 0);
    assert_int_equal(packed(DST_32, 128, FORMAT_INT8), 127);
    assert_int_equal(packed(DST_32, SIGN_BIT | 5, FORMAT_INT8), 0x85);
    assert_int_equal(packed(DST_32, 0x12345678, FORMAT_UINT16), 0x1234);
}

static double clamped(enum maths_relu relu, float value) {
    struct maths_pack how = {
        .layout = tile_of(FORMAT_FLOAT32), .relu = relu, .relu_threshold = word_of(6) >> 16};
    return real_of(packed_over(DST_32, 0, word_of(value), how));
}

static void relu_has_three_modes(void **state G_GNUC_UNUSED) {
    for (int halves = -4; halves < 20; halves++) {
        float x = halves / 2.0F;
        assert_near(clamped(MATHS_RELU_NONE, x), x, 0);
        assert_near(clamped(MATHS_RELU_ZERO, x), fmaxf(x, 0), 0);
        assert_near(clamped(MATHS_RELU_MIN_THRESHOLD, x), x > 6 ? x : 0, 0);
        assert_near(clamped(MATHS_RELU_MAX_THRESHOLD, x), fminf(fmaxf(x, 0), 6), 0);
    }
    assert_near(clamped(MATHS_RELU_MAX_THRESHOLD, 6 + 0x1p-9F), 6 + 0x1p-9, 0);
    struct maths_pack how = {.layout = tile_of(FORMAT_INT32), .relu = MATHS_RELU_ZERO};
    assert_int_equal(packed_over(DST_32, 0, -3, how), 0);
}

static void l1_accumulates_to_nearest_even(void **state G_GNUC_UNUSED) {
    struct maths_pack how = {.layout = tile_of(FORMAT_BFLOAT16), .accumulates = true};
    assert_int_equal(packed_over(DST_16, 0x3F80, word_of(0x1p-8F), how), 0x3F80);
    assert_int_equal(packed_over(DST_16, 0x3F81, word_of(0x1p-8F), how), 0x3F82);
    assert_int_equal(packed_over(DST_16, 0x7F80, word_of(-INFINITY), how), 0x7FC0);
    assert_int_equal(packed_over(DST_16, 0xFFC0, word_of(1), how), 0xFF80);
    assert_int_equal(packed_over(DST_16, 0x0081, word_of(-0x1p-126F), how), 0);
    how.relu = MATHS_RELU_ZERO; /* before the addition */
    assert_int_equal(packed_over(DST_16, 0xBF80, word_of(-1), how), 0xBF80);

    how = (struct maths_pack){.layout = {FORMAT_FLOAT32, WHOLE_TILE, 128, 0}, .accumulates = true};
    assert_int_equal(packed_over(DST_32, word_of(0.1F), word_of(0.7F), how), word_of(0.1F + 0.7F));
}

static unsigned count_unmasked(bool is_wormhole, enum maths_reduction mask, uint32_t stride) {
    struct maths_source dst = uniform_source(FORMAT_FLOAT32, word_of(1));
    struct maths_pack how = {.layout = {FORMAT_FLOAT32, WHOLE_TILE, stride, 0}, .mask = mask};
    uint32_t l1[TILE_VALUES];
    maths_pack((struct maths_mode){.is_wormhole = is_wormhole}, (uint8_t *)l1, &dst.tile, &how);
    for (unsigned i = 0; i < TILE_SIDE; i++) {
        unsigned row = mask == MATHS_REDUCE_ROW ? i : 0;
        unsigned column = mask == MATHS_REDUCE_COLUMN ? i : 0;
        assert_int_equal(l1[stride ? row * TILE_SIDE + column : tile_position(row, column)],
                         word_of(1));
    }
    unsigned count = 0;
    for (unsigned i = 0; i < TILE_VALUES; i++)
        count += l1[i] != 0;
    return count;
}

static void masks_pass_the_result_and_its_like_in_other_faces(void **state G_GNUC_UNUSED) {
    static const struct {
        enum maths_reduction mask;
        unsigned wormhole, blackhole, untilized;
    } counts[] = {{MATHS_REDUCE_ROW, 64, 64, 32},
                  {MATHS_REDUCE_COLUMN, 32, 64, 32},
                  {MATHS_REDUCE_SCALAR, 1, 4, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        assert_int_equal(count_unmasked(true, counts[i].mask, 0), counts[i].wormhole);
        assert_int_equal(count_unmasked(false, counts[i].mask, 0), counts[i].blackhole);
        assert_int_equal(count_unmasked(false, counts[i].mask, 128), counts[i].untilized);
    }
}

static void an_unmodelled_format_touches_no_memory(void **state G_GNUC_UNUSED) {
    unsigned modelled = 0;
    for (unsigned format = 0; format <= UINT8_MAX; format++) {
        modelled += maths_is_modelled(format);
        if (!maths_is_modelled(format))
            convert(NULL, tile_of(format), NULL, tile_of(format));
    }
    assert_int_equal(modelled, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_and_faces_hold_the_same_elements),
        cmocka_unit_test(a_narrow_tiles_lower_half_is_its_second_face),
        cmocka_unit_test(float32_is_cut_on_its_way_to_a_source),
        cmocka_unit_test(block_floats_unpack_to_their_definition),
        cmocka_unit_test(block_floats_pack_within_their_last_place),
        cmocka_unit_test(floats_round_half_away_and_lose_special_values),
        cmocka_unit_test(a_precise_pack_stops_at_127_and_the_other_carries),
        cmocka_unit_test(integers_saturate),
        cmocka_unit_test(relu_has_three_modes),
        cmocka_unit_test(l1_accumulates_to_nearest_even),
        cmocka_unit_test(masks_pass_the_result_and_its_like_in_other_faces),
        cmocka_unit_test(an_unmodelled_format_touches_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
