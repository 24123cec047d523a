/* The bytes that tensors put in memory, and their way back out. */
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "abi/memory_map.h"
#include "tests/unit/tensor_bench.h"

static uint8_t *load_page(struct tensor_bench *bench, struct tensor_spec description,
                          uint32_t page) {
    struct tensor *tensor = tensor_bench_place(bench, description);
    return tensor_bench_page(tensor, tensor_bench_load(bench, tensor), page);
}

static void a_tile_is_four_faces(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    struct tensor_spec tensor = {.dtype = FORMAT_UINT32,
                                 .layout = LAYOUT_TILE,
                                 .shape = SHAPE(2, 20, 50),
                                 .data = ARANGE(0),
                                 .padding = FILL(7)};
    const uint32_t *tile = (uint32_t *)load_page(bench, tensor, 3);
    for (unsigned r = 0; r < 32; r++)
        for (unsigned c = 0; c < 32; c++)
            assert_int_equal(tile[512 * (r / 16) + 256 * (c / 16) + 16 * (r % 16) + c % 16],
                             r < 20 && c < 18 ? 1000 + 50 * r + 32 + c : 7);
}

static void a_low_tile_has_low_faces(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    struct tensor_spec tensor = {.dtype = FORMAT_UINT8,
                                 .layout = LAYOUT_TILE,
                                 .tile = {2, 32},
                                 .shape = SHAPE(4, 32),
                                 .data = ARANGE(200)};
    const uint8_t *tile = load_page(bench, tensor, 1); /* 264 has wrapped round to 8 */
    assert_memory_equal(((uint8_t[]){tile[0], tile[16], tile[32], tile[48]}),
                        ((uint8_t[]){8, 40, 24, 56}), 4);
}

static void exponents_come_before_their_blocks(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    struct tensor_spec tensor = {.dtype = FORMAT_BFLOAT4_B,
                                 .layout = LAYOUT_TILE,
                                 .tile = {1, 32},
                                 .shape = SHAPE(19),
                                 .data = ARANGE(-14),
                                 .padding = FILL(1)};
    const uint8_t wanted[32] = {130,  129,  [16] = 0xEF, 0xEE, 0xCD, 0xCC, 0xAB, 0xAA, 0x09,
                                0x00, 0x32, 0x14,        0x11, 0x11, 0x11, 0x11, 0x11, 0x11};
    assert_memory_equal(load_page(bench, tensor, 0), wanted, sizeof wanted);
}

static void what_nothing_wrote_is_poison(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    struct tensor_spec tensor = {
        .dtype = FORMAT_UINT32, .layout = LAYOUT_TILE, .shape = SHAPE(1, 1), .padding = FILL(0)};
    assert_int_equal(((uint32_t *)load_page(bench, tensor, 0))[1023], CRADLE_POISON);
    tensor.data = (struct tensor_values)FILL(UINT32_MAX);
    tensor.padding.kind = VALUES_NONE;
    assert_memory_equal(load_page(bench, tensor, 0), ((uint32_t[]){UINT32_MAX, CRADLE_POISON}), 8);
    tensor.layout = LAYOUT_ROW_MAJOR;
    tensor.padding = (struct tensor_values)FILL(0);
    assert_int_equal(((uint32_t *)load_page(bench, tensor, 0))[15], CRADLE_POISON);
}

/* The vectors are the upper halves of SplitMix64's published outputs for this seed. */
static void random_data_is_the_same_everywhere(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    struct tensor_spec tensor = {.dtype = FORMAT_UINT32, .shape = SHAPE(3), .data = RANDOM(0)};
    assert_memory_equal(load_page(bench, tensor, 0),
                        ((uint32_t[]){0xE220A839, 0x6E789E6A, 0x06C45D18}), 12);
    tensor.dtype = FORMAT_UINT8;
    assert_memory_equal(load_page(bench, tensor, 0), ((uint8_t[]){0x39, 0x6A, 0x18}), 3);
    tensor.dtype = FORMAT_FLOAT32;
    assert_true(((float *)load_page(bench, tensor, 0))[1] == 0x6E789Ep-23F);
}

static void another_tensor_gives_its_values_as_stored(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    struct tensor *coarse =
        tensor_bench_place(bench, (struct tensor_spec){.name = "coarse",
                                                       .dtype = FORMAT_BFLOAT4_B,
                                                       .layout = LAYOUT_TILE,
                                                       .shape = SHAPE(2, 3),
                                                       .data = ARANGE(5)});
    struct contents *given = &tensor_bench_entry(bench, coarse)->initial;
    struct tensor_spec copy = {
        .dtype = FORMAT_UINT8, .shape = SHAPE(6), .data = {.kind = VALUES_TENSOR, .other = given}};
    assert_memory_equal(load_page(bench, copy, 0), ((uint8_t[]){5, 6, 7, 8, 8, 10}), 6);

    copy.shape.dims[0] = 7;
    assert_not_placed("p150", copy, "'coarse' has 6 elements, but 't' has 7");
    given->elements = copy.data;
    assert_not_placed("p150", copy, "in a circle");
    given->elements.kind = VALUES_NONE;
    assert_not_placed("p150", copy, "no initial data");
}

static void assert_as_expected(const struct case_tensor *entry, const struct tensor_view *view) {
    struct tensor_difference *difference;
    assert_true(expectation_compare(&entry->expected, view, &difference, NULL));
    if (difference)
        fail_msg("%s", difference->summary);
}

/* Loaded again from its dump, in plain rows, a tensor has the same elements. */
static void assert_round_trip(struct tensor_bench *bench, struct tensor_spec description) {
    g_autofree char *path = NULL;
    close(g_file_open_tmp("cradle-XXXXXX.npy", &path, NULL));
    description.data = description.expect = (struct tensor_values)RANDOM(5);
    description.padding = description.expect_padding = (struct tensor_values)FILL(3);
    struct tensor *tensor = tensor_bench_place(bench, description);
    struct tensor_view *view = tensor_bench_load(bench, tensor);
    const struct case_tensor *entry = tensor_bench_entry(bench, tensor);
    assert_as_expected(entry, view);
    assert_true(tensor_save_npy(tensor, view, path, NULL));

    bool is_block = tensor->dtype == FORMAT_BFLOAT8_B || tensor->dtype == FORMAT_BFLOAT4_B;
    struct tensor *again =
        tensor_bench_place(bench, (struct tensor_spec){
                                      .dtype = is_block ? FORMAT_FLOAT32 : tensor->dtype,
                                      .memory = MEMORY_HOST,
                                      .data = {.kind = VALUES_FILE, .path = path},
                                      .expect = {.kind = VALUES_TENSOR, .other = &entry->initial},
                                  });
    struct tensor_view *rows = tensor_bench_load(bench, again);
    assert_as_expected(tensor_bench_entry(bench, again), rows);
    assert_memory_equal(&again->shape, &tensor->shape, sizeof tensor->shape);
    assert_int_equal(tensor_hash(again, rows), tensor_hash(tensor, view));
    tensor_bench_page(again, rows, again->page_count - 1)[again->page_bytes - 1] ^= 1;
    assert_int_not_equal(tensor_hash(again, rows), tensor_hash(tensor, view));
    g_unlink(path);
}

static void any_tensor_survives_a_round_trip(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (unsigned round = 0; round < 300; round++) {
        g_autoptr(TensorBench) bench = tensor_bench_new(board_names()[round % 3]);
        assert_round_trip(bench, tensor_bench_invent(bench, random));
    }
}

static void so_do_long_rows_and_large_files(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    assert_round_trip(bench, (struct tensor_spec){.dtype = FORMAT_BFLOAT8_B,
                                                  .layout = LAYOUT_TILE,
                                                  .tile = {4, 32},
                                                  .shape = SHAPE(3, 20001)});
    assert_round_trip(bench,
                      (struct tensor_spec){.dtype = FORMAT_INT32, .shape = SHAPE(2, 600000)});
}

/* A byte is logical if a change to it can change the tensor's hash. */
static bool matters(const struct tensor *tensor, const struct tensor_view *view, uint8_t *byte) {
    uint64_t before = tensor_hash(tensor, view);
    *byte ^= 0x11;
    bool changed = tensor_hash(tensor, view) != before;
    *byte ^= 0x11;
    return changed;
}

static void logical_bytes_are_those_that_matter(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (unsigned round = 0; round < 150; round++) {
        g_autoptr(TensorBench) bench = tensor_bench_new("p150");
        struct tensor_spec description = tensor_bench_invent(bench, random);
        description.data = (struct tensor_values)FILL(1);
        struct tensor *tensor = tensor_bench_place(bench, description);
        struct tensor_view *view = tensor_bench_load(bench, tensor);
        uint32_t page = tensor->page_count - 1, first = 0;
        uint32_t offset = g_rand_int(random) % tensor->page_stride;
        uint32_t end = MIN(offset + 20, tensor->page_stride), byte = offset;
        while (byte < end && !matters(tensor, view, tensor_bench_page(tensor, view, page) + byte))
            byte++;
        assert_int_equal(tensor_first_logical_byte(tensor, page, offset, end - offset, &first),
                         byte < end);
        assert_true(byte == end || first == byte);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tile_is_four_faces),
        cmocka_unit_test(a_low_tile_has_low_faces),
        cmocka_unit_test(exponents_come_before_their_blocks),
        cmocka_unit_test(what_nothing_wrote_is_poison),
        cmocka_unit_test(random_data_is_the_same_everywhere),
        cmocka_unit_test(another_tensor_gives_its_values_as_stored),
        cmocka_unit_test(any_tensor_survives_a_round_trip),
        cmocka_unit_test(so_do_long_rows_and_large_files),
        cmocka_unit_test(logical_bytes_are_those_that_matter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
