/* Where tensors and their pages go. Fixed vectors are worked out from tt-metal's formulas. */
#include "tests/unit/tensor_bench.h"

#define TILED .dtype = FORMAT_BFLOAT16, .layout = LAYOUT_TILE
#define BYTES(count) .dtype = FORMAT_UINT8, .shape = SHAPE(count)
#define AT(where) .has_address = true, .address = (where)
#define SHARDS(kind, size, where) .shard = {.strategy = SHARD_##kind, .shape = size, .cores = where}
#define WORDS(...) (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__})

static void assert_page(const struct tensor *tensor, uint32_t page, unsigned node,
                        uint32_t offset) {
    assert_int_equal(tensor_locate(tensor, page).node, node);
    assert_int_equal(tensor_locate(tensor, page).address, tensor->address + offset);
}

/* The compile-time words, then the common runtime ones. */
static void assert_words(const struct tensor *tensor, uint32_t runtime_fields, unsigned compiled,
                         const uint32_t *words, size_t size) {
    AUTO_LIST struct word_list compile_time = {0};
    AUTO_LIST struct word_list runtime = {0};
    assert_true(tensor_accessor_args(tensor, runtime_fields, &compile_time, &runtime, NULL));
    assert_int_equal(compile_time.count, compiled);
    list_extend(&compile_time, runtime.items, runtime.count);
    assert_int_equal(compile_time.count * sizeof(uint32_t), size);
    assert_memory_equal(compile_time.items, words, size);
}

static uint32_t address_of(struct tensor_bench *bench, struct tensor_spec tensor) {
    return tensor_bench_place(bench, tensor)->address;
}

static void dram_is_interleaved_upwards(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    struct tensor *rows = tensor_bench_place(
        bench, (struct tensor_spec){.dtype = FORMAT_UINT16, .shape = SHAPE(10, 40)});
    assert_int_equal(rows->address, 64);
    assert_words(rows, ACCESSOR_RUNTIME_RANK, 2, WORDS(2, 128));
    assert_page(rows, 9, NODE_FIRST_DRAM + 1, 128);
    assert_int_equal(tensor_extent(rows, NODE_FIRST_DRAM + 1), 256);
    assert_int_equal(tensor_extent(rows, NODE_FIRST_DRAM + 2), 128);
    assert_int_equal(tensor_page_at(rows, (struct page_location){NODE_FIRST_DRAM + 2, 64 + 130}),
                     10);
    assert_int_equal(address_of(bench, (struct tensor_spec){BYTES(1)}), 64 + 256);
}

static void l1_is_interleaved_downwards(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("n150");
    struct tensor *rows = tensor_bench_place(
        bench,
        (struct tensor_spec){.dtype = FORMAT_UINT8, .shape = SHAPE(130, 10), .memory = MEMORY_L1});
    assert_int_equal(rows->address, 0x16E000 - 64); /* three pages of 16, aligned as DRAM is */
    assert_words(rows, 0, 2, WORDS(0, 16));
    assert_page(rows, 34, 0, 0);
    assert_page(rows, 64 + 63, 1, 16);
    assert_int_equal(address_of(bench, (struct tensor_spec){BYTES(1), .memory = MEMORY_L1}),
                     0x16E000 - 96);
    assert_int_equal(allocator_l1_limit(&bench->allocator), 0x16E000 - 96);
}

static void host_pages_are_packed(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    struct tensor *rows = tensor_bench_place(
        bench,
        (struct tensor_spec){.dtype = FORMAT_UINT8, .shape = SHAPE(3, 20), .memory = MEMORY_HOST});
    assert_page(rows, 2, NODE_HOST, 64);
    assert_int_equal(address_of(bench, (struct tensor_spec){BYTES(1), .memory = MEMORY_HOST}), 96);
    GError *error = NULL;
    assert_false(tensor_accessor_args(rows, 0, NULL, NULL, &error));
    assert_user_error(error, "only stand-ins reach");
}

static void height_shards_merge_to_one_dimension(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    struct tensor *tensor = tensor_bench_place(
        bench, (struct tensor_spec){TILED, .shape = SHAPE(3, 20, 90), .memory = MEMORY_L1,
                                    SHARDS(HEIGHT, SHAPE(64, 96), CORES(6, 7, 11))});
    assert_words(tensor, 0, 8, WORDS(1, 2048, 1, 3, 9, 6, 0x0A020702, 0x0103));
    assert_page(tensor, 8, 7, 2 * 2048);
    assert_int_equal(tensor_extent(tensor, 7), 6 * 2048);
    assert_int_equal(tensor_extent(tensor, 11), 0);
    assert_int_equal(tensor_page_at(tensor, (struct page_location){7, tensor->address + 3 * 2048}),
                     -1);
}

static void a_width_shards_row_is_a_page(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("n150");
    struct tensor *tensor = tensor_bench_place(
        bench, (struct tensor_spec){.dtype = FORMAT_UINT16,
                                    .shape = SHAPE(4, 50),
                                    SHARDS(WIDTH, SHAPE(4, 20), CORES(9, 10, 11))});
    assert_int_equal(tensor->page_bytes, 40);
    assert_words(tensor, 0, 10, WORDS(3, 64, 2, 3, 4, 3, 4, 1, 0x0A000900, 0x0B00));
    assert_page(tensor, 7, NODE_FIRST_DRAM + 10, 2 * 64);
}

static void block_shards_trim_their_grid(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("n150");
    struct tensor_spec blocks = {TILED, .shape = SHAPE(128, 96), .memory = MEMORY_L1,
                                 SHARDS(BLOCK, SHAPE(64, 64), CORES(0, 1, 2, 8, 9, 10))};
    assert_words(tensor_bench_place(bench, blocks), 0, 10,
                 WORDS(1, 2048, 2, 4, 4, 3, 2, 2, 0x13121212, 0x13131213));
    blocks.shard.col_major = true;
    struct tensor *transposed = tensor_bench_place(bench, blocks);
    assert_words(transposed, 0, 10, WORDS(1, 2048, 2, 4, 4, 3, 2, 2, 0x12131212, 0x13131312));
    assert_page(transposed, 5, 8, 2 * 2048);
}

static void nd_shards_go_round_their_cores(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("p100");
    struct tensor *tensor = tensor_bench_place(
        bench, (struct tensor_spec){TILED, .shape = SHAPE(2, 3, 96, 64), .memory = MEMORY_L1,
                                    SHARDS(ND, SHAPE(1, 2, 64, 64), CORES(0, 1, 2))});
    assert_words(tensor, 0, 12, WORDS(1, 2048, 3, 3, 2, 3, 6, 1, 2, 4, 0x02020102, 0x0302));
    assert_int_equal(tensor->bank_bytes, 3 * 8 * 2048);
    assert_page(tensor, 35, 1, (2 * 8 + 1) * 2048); /* (1, 2, 5) is page 1 of shard 7 */

    uint32_t shapes = ACCESSOR_RUNTIME_TENSOR_SHAPE | ACCESSOR_RUNTIME_SHARD_SHAPE;
    assert_words(tensor, shapes | ACCESSOR_RUNTIME_RANK, 5,
                 WORDS(53, 2048, 3, 0x02020102, 0x0302, 3, 2, 3, 6, 1, 2, 4));
    GError *error = NULL;
    assert_false(tensor_accessor_args(tensor, ACCESSOR_RUNTIME_RANK, NULL, NULL, &error));
    assert_user_error(error, "run-time rank needs");
    error = NULL;
    assert_false(tensor_accessor_args(tensor, ACCESSOR_RUNTIME_NUM_BANKS, NULL, NULL, &error));
    assert_user_error(error, "bank coordinates");
}

static void chosen_addresses_are_stepped_over(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    tensor_bench_place(bench, (struct tensor_spec){.name = "fixed", BYTES(64), AT(192)});
    assert_int_equal(address_of(bench, (struct tensor_spec){BYTES(64)}), 64);
    assert_int_equal(address_of(bench, (struct tensor_spec){BYTES(128)}), 256);
    tensor_bench_place(bench, (struct tensor_spec){BYTES(16), .memory = MEMORY_L1, AT(0x17FF80)});
    assert_int_equal(address_of(bench, (struct tensor_spec){BYTES(128), .memory = MEMORY_L1}),
                     0x17FF00);
    GError *error = NULL;
    tensor_bench_try(bench, (struct tensor_spec){BYTES(65), AT(128)}, &error);
    assert_user_error(error, "overlaps 'fixed'");
}

static void tensors_may_fill_the_dram(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    const struct board *board = bench->chip.board;
    const struct tensor_spec gibibyte_a_bank = {TILED, .shape = SHAPE(8, 16384, 32768)};
    for (unsigned i = 0; i < 3; i++)
        assert_int_equal(address_of(bench, gibibyte_a_bank), board->dram_first_free + (i << 30));
    tensor_bench_place(bench, (struct tensor_spec){BYTES(64), AT(board->dram_bank_bytes - 64)});
    GError *error = NULL;
    tensor_bench_try(bench, gibibyte_a_bank, &error);
    assert_user_error(error, "needs 1073741824 bytes in each bank of DRAM");
}

#define SQUARE TILED, .shape = SHAPE(64, 64), .memory = MEMORY_L1

static void bad_descriptions_are_refused(void **state G_GNUC_UNUSED) {
    const struct {
        struct tensor_spec tensor;
        const char *words;
    } vectors[] = {
        {{TILED}, "needs a shape"},
        {{TILED, .shape = SHAPE(0, 32)}, "no elements"},
        {{.dtype = 1, .shape = SHAPE(1)}, "can be float16, but a tensor cannot"},
        {{.dtype = FORMAT_BFLOAT8_B, .shape = SHAPE(32, 32)}, "needs 'layout: tile'"},
        {{SQUARE, .tile = {24, 32}}, "no tile of 24 x 32"},
        {{BYTES(4), .data = FILL(256)}, "256 does not fit"},
        {{BYTES(4), .data = ARANGE(0.5)}, "0.5 does not fit"},
        {{BYTES(4), .expect_padding = FILL(-1)}, "-1 does not fit"},
        {{BYTES(4), .data = RANDOM(1e30)}, "a seed is an integer"},
        {{BYTES(4), AT(96)}, "not aligned to 64"},
        {{BYTES(4), AT(0)}, "not within the free DRAM"},
        {{BYTES(128), .memory = MEMORY_L1, AT(0x17FFC0)}, "not within the free L1"},
        {{BYTES(0x170000), .memory = MEMORY_L1}, "bytes in each bank of L1"},
        {{TILED, .shape = SHAPE(UINT32_MAX, UINT32_MAX, UINT32_MAX)}, "too large"},
        {{TILED, .shape = SHAPE(1 << 28, 1, 1)}, "too large"},
        {{BYTES(1 << 28)}, "too large"},
        {{BYTES(4), .data = {.kind = VALUES_FILE, .path = "/"}}, "not a regular file"},
        {{BYTES(4), .data = {.kind = VALUES_FILE, .path = "absent.npy"}}, "cannot read it"},
        {{SQUARE, SHARDS(ND, SHAPE(1U << 31, 1U << 31), CORES(0))}, "too large"},
        {{SQUARE, SHARDS(HEIGHT, SHAPE(32, 32), CORES(0, 1))}, "as wide as"},
        {{SQUARE, SHARDS(WIDTH, SHAPE(32, 32), CORES(0, 1))}, "as high as"},
        {{SQUARE, SHARDS(HEIGHT, SHAPE(32, 64), CORES(0))}, "2 shards, for only 1 core"},
        {{SQUARE, SHARDS(HEIGHT, SHAPE(48, 64), CORES(0, 1))}, "not whole tiles"},
        {{SQUARE, SHARDS(HEIGHT, SHAPE(64), CORES(0))}, "not [height, width]"},
        {{SQUARE, SHARDS(HEIGHT, SHAPE(0, 64), CORES(0))}, "holds nothing"},
        {{SQUARE, SHARDS(HEIGHT, SHAPE(32, 64), CORES(1, 1))}, "overlap"},
        {{SQUARE, SHARDS(BLOCK, SHAPE(32, 32), CORES(0, 1, 11))}, "full rectangle"},
        {{SQUARE, SHARDS(BLOCK, SHAPE(32, 32), CORES(0, 1))}, "need 2 x 2 cores"},
        {{SQUARE, SHARDS(ND, SHAPE(1, 32, 32), CORES(0))}, "more dimensions"},
        {{SQUARE, SHARDS(ND, SHAPE(32, 32), {0})}, "no core"},
        {{BYTES(4), SHARDS(ND, SHAPE(4), CORES(7))}, "no DRAM bank 7"},
        {{BYTES(4), .memory = MEMORY_HOST, SHARDS(ND, SHAPE(4), CORES(0))}, "host memory"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(vectors); i++)
        assert_not_placed("p100", vectors[i].tensor, vectors[i].words);
}

static void every_page_has_one_slot_of_its_own(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (unsigned round = 0; round < 1000; round++) {
        g_autoptr(TensorBench) bench = tensor_bench_new(board_names()[round % 3]);
        struct tensor *tensor = tensor_bench_place(bench, tensor_bench_invent(bench, random));
        uint32_t found = 0;
        for (unsigned node = 0; node < NODE_COUNT; node++) {
            uint32_t extent = tensor_extent(tensor, node);
            assert_true(extent <= tensor->bank_bytes);
            for (uint32_t offset = 0; offset < extent; offset += tensor->page_stride) {
                int64_t page =
                    tensor_page_at(tensor, (struct page_location){node, tensor->address + offset});
                assert_true(page < tensor->page_count);
                found += page >= 0;
                if (page >= 0)
                    assert_page(tensor, (uint32_t)page, node, offset);
            }
        }
        assert_int_equal(found, tensor->page_count);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dram_is_interleaved_upwards),
        cmocka_unit_test(l1_is_interleaved_downwards),
        cmocka_unit_test(host_pages_are_packed),
        cmocka_unit_test(height_shards_merge_to_one_dimension),
        cmocka_unit_test(a_width_shards_row_is_a_page),
        cmocka_unit_test(block_shards_trim_their_grid),
        cmocka_unit_test(nd_shards_go_round_their_cores),
        cmocka_unit_test(chosen_addresses_are_stepped_over),
        cmocka_unit_test(tensors_may_fill_the_dram),
        cmocka_unit_test(bad_descriptions_are_refused),
        cmocka_unit_test(every_page_has_one_slot_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
