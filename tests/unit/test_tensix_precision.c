/*
 * Measures the errors that docs/numerics.md gives, prints them as rows of its tables, and checks
 * how they rank. Each is the error's root mean square, as a percentage of the exact results'.
 */
#include "tests/unit/maths_bench.h"

enum { SAMPLES = 8 };

struct error {
    double squares, exact_squares;
};

static void compare(struct error *error, uint32_t word, double exact) {
    error->squares += pow(real_of(word) - exact, 2);
    error->exact_squares += exact * exact;
}

static double report(struct error error) {
    double percentage = 100 * sqrt(error.squares / error.exact_squares);
    print_message(" %.2g |", percentage);
    return percentage;
}

static struct maths_source normal_source(GRand *random, enum data_format format) {
    struct maths_source source = {.format = format, .shape = WHOLE_TILE};
    for (unsigned i = 0; i < TILE_VALUES; i++) {
        double radius = sqrt(-2 * log(1 - g_rand_double(random)));
        source.tile.values[i] =
            word_of(radius * cos(2 * G_PI * g_rand_double(random))) & bits_kept_by(format);
    }
    return source;
}

static double product_error(struct maths_mode mode, unsigned phases) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    struct error error = {0};
    for (unsigned sample = 0; sample < SAMPLES; sample++) {
        struct maths_source a = normal_source(random, FORMAT_BFLOAT16);
        struct maths_source b = normal_source(random, FORMAT_BFLOAT16);
        struct tensix_tile dst = {0};
        maths_eltwise(mode, &dst, &a, &b,
                      (struct maths_eltwise){.operation = MATHS_MULTIPLY, .phases = phases});
        for (unsigned i = 0; i < TILE_VALUES; i++)
            compare(&error, dst.values[i], real_of(a.tile.values[i]) * real_of(b.tile.values[i]));
    }
    return report(error);
}

static double matmul_error(struct maths_mode mode, unsigned phases, unsigned depth) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    struct tensix_tile dst = {0};
    double exact[TILE_VALUES] = {0};
    for (unsigned done = 0; done < depth; done += TILE_SIDE) {
        struct maths_source left = normal_source(random, FORMAT_BFLOAT16);
        struct maths_source right = normal_source(random, FORMAT_BFLOAT16);
        maths_matmul(mode, &dst, &left, &right, phases);
        for (unsigned row = 0; row < TILE_SIDE; row++)
            for (unsigned column = 0; column < TILE_SIDE; column++)
                for (unsigned k = 0; k < TILE_SIDE; k++)
                    exact[tile_position(row, column)] +=
                        source_at(&left, row, k) * source_at(&right, k, column);
    }
    struct error error = {0};
    for (unsigned i = 0; i < TILE_VALUES; i++)
        compare(&error, dst.values[i], exact[i]);
    return report(error);
}

static void fidelity_pays_only_with_32_bit_dst(void **state G_GNUC_UNUSED) {
    static const char *const names[] = {"LoFi", "HiFi2", "HiFi3", "HiFi4"};
    double product[2][4], shallow[2][4], deep[2][4];
    for (unsigned wide = 0; wide < 2; wide++)
        for (unsigned i = 0; i < 4; i++) {
            struct maths_mode mode = {.dst_32_bit = wide};
            print_message("| %d-bit | %s |", wide ? 32 : 16, names[i]);
            product[wide][i] = product_error(mode, i + 1);
            shallow[wide][i] = matmul_error(mode, i + 1, 64);
            deep[wide][i] = matmul_error(mode, i + 1, 1024);
            print_message("\n");
        }
    for (unsigned i = 1; i < 4; i++)
        assert_true(product[1][i] < product[1][i - 1] && shallow[1][i] < shallow[1][i - 1]);
    assert_near(product[1][3], 0, 0);
    assert_near(deep[1][3], shallow[1][3], 0.01);
    assert_true(deep[0][3] > 2 * shallow[0][3] && shallow[0][3] > 10 * shallow[1][3]);
}

/* float32 values in DST, packed to a buffer and unpacked to a source. */
static double format_error(struct maths_mode mode, enum data_format format, const char *name) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    struct maths_pack how = {.layout = {.format = format, .shape = WHOLE_TILE}};
    struct error error = {0};
    for (unsigned sample = 0; sample < SAMPLES; sample++) {
        struct maths_source dst = normal_source(random, FORMAT_FLOAT32), back;
        uint8_t l1[sizeof dst.tile];
        maths_pack(mode, l1, &dst.tile, &how);
        maths_unpack(mode, &back, l1, how.layout, false);
        for (unsigned i = 0; i < TILE_VALUES; i++)
            compare(&error, back.tile.values[i], real_of(dst.tile.values[i]));
    }
    print_message("| %s |", name);
    double percentage = report(error);
    print_message("\n");
    return percentage;
}

static void narrower_formats_lose_more(void **state G_GNUC_UNUSED) {
    struct maths_mode precise = {.dst_32_bit = true, .bfp8_pack_precise = true};
    double float32 = format_error(DST_32, FORMAT_FLOAT32, "float32");
    double bfloat16 = format_error(DST_32, FORMAT_BFLOAT16, "bfloat16");
    double precise_bfp8 = format_error(precise, FORMAT_BFLOAT8_B, "bfloat8_b, precise");
    double bfp8 = format_error(DST_32, FORMAT_BFLOAT8_B, "bfloat8_b");
    double bfp4 = format_error(DST_32, FORMAT_BFLOAT4_B, "bfloat4_b");
    assert_true(0 < float32 && float32 < bfloat16 && bfloat16 < precise_bfp8);
    assert_true(precise_bfp8 < bfp8 && bfp8 < bfp4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fidelity_pays_only_with_32_bit_dst),
        cmocka_unit_test(narrower_formats_lose_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
