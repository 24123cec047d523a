/*
 * Every instruction set gives the same bits, and so do a matmul's two ways to sum. A set that this
 * processor lacks stands for the next narrower one.
 */
#include "tests/unit/maths_bench.h"

enum { ROUNDS = 240 };

/* Close exponents, any bits, or the edges of each field. */
static uint32_t awkward_word(GRand *random, unsigned style) {
    static const uint32_t exponents[] = {0, 0, 1, 63, 64, 127, 128, 191, 254, 255};
    static const uint32_t fractions[] = {0, 0, 1, 0x8000, 0x10000, 0x400000, 0x7F0000, 0x7FFFFF};
    uint32_t bits = g_rand_int(random);
    if (style % 3 == 0)
        return bits % 16 ? random_word(random, -6, 6) : 0;
    if (style % 3 == 1)
        return bits;
    return (bits & SIGN_BIT) | exponents[bits % G_N_ELEMENTS(exponents)] << 23 |
           fractions[(bits >> 8) % G_N_ELEMENTS(fractions)];
}

static struct maths_source awkward_source(GRand *random, enum data_format format, unsigned style) {
    struct maths_source source = {.format = format, .shape = WHOLE_TILE};
    for (unsigned i = 0; i < TILE_VALUES; i++)
        source.tile.values[i] = awkward_word(random, style) & bits_kept_by(format);
    return source;
}

static unsigned pick(GRand *random, int count) {
    return g_rand_int_range(random, 0, count);
}

struct outcome {
    struct tensix_tile unpacked, packed, copied, combined, multiplied, reduced;
};

static void convert(GRand *random, struct maths_mode mode, const struct tensix_tile *values,
                    struct outcome *outcome) {
    struct maths_pack how = {.layout.shape = nth_shape(pick(random, SHAPES))};
    do
        how.layout.format = pick(random, 32);
    while (!maths_is_modelled(how.layout.format));
    how.relu = pick(random, 4);
    how.relu_threshold = 0x4000 + pick(random, 0x100);
    how.accumulates = pick(random, 2);
    struct maths_source source = {0};
    maths_unpack(mode, &source, (const uint8_t *)outcome->packed.values, how.layout, false);
    outcome->unpacked = source.tile;
    maths_pack(mode, (uint8_t *)outcome->packed.values, values, &how);
}

static void run_all(unsigned seed, enum maths_instructions instructions, struct outcome *outcome) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    struct maths_mode mode = {seed & 1, seed & 2, seed & 4, instructions};
    enum data_format format = pick(random, 2) ? FORMAT_TF32 : FORMAT_BFLOAT16;
    struct maths_source a = awkward_source(random, format, seed);
    struct maths_source b = awkward_source(random, format, seed);
    struct tensix_tile dst =
        awkward_source(random, mode.dst_32_bit ? FORMAT_FLOAT32 : FORMAT_BFLOAT16, seed).tile;
    *outcome = (struct outcome){dst, b.tile, dst, dst, dst, dst};
    convert(random, mode, &dst, outcome);

    unsigned phases = 1 + pick(random, 4);
    struct maths_eltwise eltwise = {.operation = pick(random, 3), .phases = phases};
    eltwise.accumulates = pick(random, 2);
    struct maths_reduce reduce = {.along = 1 + pick(random, 3), .phases = phases};
    reduce.is_max = pick(random, 2);
    maths_copy(mode, &outcome->copied, &a, pick(random, 4));
    maths_eltwise(mode, &outcome->combined, &a, &b, eltwise);
    maths_reduce(mode, &outcome->reduced, &(uint64_t){UINT64_MAX}, &a, &b, reduce);
    a.shape.height = 2; /* for speed */
    maths_matmul(mode, &outcome->multiplied, &a, &b, phases);
}

static void instruction_sets_agree(void **state G_GNUC_UNUSED) {
    for (unsigned seed = 0; seed < ROUNDS; seed++) {
        struct outcome portable, other;
        run_all(seed, MATHS_PORTABLE, &portable);
        run_all(seed, MATHS_AT_MOST_AVX2, &other);
        assert_memory_equal(&portable, &other, sizeof other);
        run_all(seed, MATHS_FASTEST, &other);
        assert_memory_equal(&portable, &other, sizeof other);
    }
}

static struct maths_source scaled(const struct maths_source *original, int power) {
    struct maths_source source = *original;
    for (unsigned i = 0; i < TILE_VALUES; i++)
        source.tile.values[i] = word_of(ldexp(real_of(source.tile.values[i]), power));
    return source;
}

/* Operands beyond 2^50 are summed in integers, and others in floats: at that range's ends too. */
static void moving_a_power_of_two_between_operands_changes_nothing(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned n = 0; n < 3 * 3 * 4; n++) {
        struct maths_mode mode = {.dst_32_bit = n & 2, .instructions = n % 3};
        enum data_format format = n & 1 ? FORMAT_TF32 : FORMAT_BFLOAT16;
        int centre = ((int)n / 12 - 1) * 44;
        struct maths_source a = awkward_source(random, format, 0), left = scaled(&a, centre);
        struct maths_source b = awkward_source(random, format, 0), right = scaled(&b, centre);
        struct maths_source large = scaled(&left, 60), small = scaled(&right, -60);
        struct tensix_tile in_floats = {0}, in_integers = {0};
        maths_matmul(mode, &in_floats, &left, &right, 4);
        maths_matmul(mode, &in_integers, &large, &small, 4);
        assert_memory_equal(&in_floats, &in_integers, sizeof in_floats);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instruction_sets_agree),
        cmocka_unit_test(moving_a_power_of_two_between_operands_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
