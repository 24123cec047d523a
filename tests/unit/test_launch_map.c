/* A launch map: the order of its agents, and what it finds at an address. */
#include "host/launch/map.h"

#include "host/launch/config.h"
#include "tests/unit/case_bench.h"

enum { NOTHING = -1, GRID_WIDTH = 11 };

static const char CASE[] =
    "tensors:\n"
    "  rows: {dtype: uint32, shape: [9, 16]}\n"
    "  shards: {dtype: uint32, shape: [4, 16], memory: l1,\n"
    "           shard: {strategy: height, shape: [4, 16], core_ranges: [0, 0, 1, 0]}}\n"
    "cbs:\n"
    "- {buffer_index: 0, core_ranges: [0, 0, 1, 1], data_format: uint32, page_size: 64,\n"
    "   total_size: 128}\n"
    "- {buffer_index: 1, tensor: shards, core_ranges: [0, 0], address_offset: 64, total_size: 64}\n"
    "semaphores: [{id: 3, core_ranges: [1, 0]}]\n"
    "kernels:\n"
    "- {kernel_source: k.cpp, config: reader, core_ranges: [0, 0, 1, 1], order: col_major,\n"
    "   runtime_args: [x, y], common_runtime_args: [7]}\n"
    "- {kernel_source: k.cpp, config: writer, core_ranges: [1, 0]}\n"
    "stand_ins: [{drain: 0, core_ranges: [[0, 1], [0, 0]]}]\n";

/* A launch map does not look into its images, so these need not be built. */
static struct image images[2];

/* A map would free the images that it has, so it is left with none. */
static struct launch_map *map_of(const struct test_case *test_case) {
    struct image *pointers[] = {&images[0], &images[1]};
    struct tensor_list tensors = allocator_tensors(&test_case->allocator);
    struct launch_map *map =
        launch_map_new(test_case->programs.items[0], tensors,
                       (struct image_list){.items = pointers, .count = G_N_ELEMENTS(pointers)});
    map->images = (struct image_list){0};
    list_clear(&tensors);
    return map;
}

static int kind_at(const struct launch_map *map, unsigned node, uint32_t address) {
    const struct region *region = launch_map_region_at(map, node, address);
    return region ? (int)region->kind : NOTHING;
}

static void riscs_come_by_core_and_then_stand_ins(void **state G_GNUC_UNUSED) {
    static const struct {
        unsigned core, position;
        const struct image *image;
    } wanted[] = {
        {0, 0, &images[0]},
        {1, 0, &images[1]},
        {1, 2, &images[0]},
        {GRID_WIDTH, 1, &images[0]},
        {GRID_WIDTH + 1, 3, &images[0]},
        {0, 1, NULL},
        {GRID_WIDTH, 0, NULL},
    };
    g_autoptr(TestCase) test_case = case_bench_read(CASE);
    g_autoptr(LaunchMap) map = map_of(test_case);
    assert_int_equal(map->risc_count, 5);
    assert_int_equal(map->agent_count, G_N_ELEMENTS(wanted));
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++) {
        assert_int_equal(map->agents[i].core, wanted[i].core);
        assert_int_equal(map->agents[i].position, wanted[i].position);
        assert_ptr_equal(map->agents[i].image, wanted[i].image);
    }
}

static void a_buffer_ends_in_its_guard(void **state G_GNUC_UNUSED) {
    g_autoptr(TestCase) test_case = case_bench_read(CASE);
    g_autoptr(LaunchMap) map = map_of(test_case);
    uint32_t start = cb_of(test_case, 0, 0)->address;
    assert_int_equal(kind_at(map, 0, start - 1), NOTHING);
    assert_int_equal(kind_at(map, 0, start + 127), REGION_CB);
    assert_int_equal(kind_at(map, 0, start + 128), REGION_PAST_CB);
    assert_int_equal(kind_at(map, 0, start + 192), NOTHING);
    assert_int_equal(kind_at(map, 2, start), NOTHING);
    assert_int_equal(kind_at(map, NODE_NONE, start), NOTHING);
}

static void a_bank_with_fewer_pages_has_a_guard(void **state G_GNUC_UNUSED) {
    g_autoptr(TestCase) test_case = case_bench_read(CASE);
    g_autoptr(LaunchMap) map = map_of(test_case);
    uint32_t second_page = test_case->tensors.items[0]->tensor->address + 64;
    assert_int_equal(kind_at(map, NODE_FIRST_DRAM, second_page), REGION_TENSOR);
    assert_int_equal(kind_at(map, NODE_FIRST_DRAM + 1, second_page), REGION_PAST_TENSOR);
}

static void the_smallest_region_speaks_for_an_address(void **state G_GNUC_UNUSED) {
    g_autoptr(TestCase) test_case = case_bench_read(CASE);
    g_autoptr(LaunchMap) map = map_of(test_case);
    uint32_t start = test_case->tensors.items[1]->tensor->address;
    assert_int_equal(kind_at(map, 0, start), REGION_TENSOR);
    assert_int_equal(kind_at(map, 0, start + 64), REGION_CB);
    assert_int_equal(kind_at(map, 0, start + 128), REGION_TENSOR);
    assert_int_equal(kind_at(map, 1, start), NOTHING); /* it is in the range, but has no shard */
}

static void semaphores_and_arguments_are_regions(void **state G_GNUC_UNUSED) {
    g_autoptr(TestCase) test_case = case_bench_read(CASE);
    g_autoptr(LaunchMap) map = map_of(test_case);
    const struct board *board = test_case->chip.board;
    struct config_arg_layout args = config_args(board, &map->agents[0]);
    assert_int_equal(kind_at(map, 1, config_semaphore(board, 3)), REGION_SEMAPHORE);
    assert_int_equal(kind_at(map, 0, config_semaphore(board, 3)), NOTHING);
    assert_int_equal(kind_at(map, 0, args.own_start + 7), REGION_ARGS);
    assert_int_equal(kind_at(map, 0, args.own_start + 8), NOTHING);
    assert_int_equal(kind_at(map, 0, args.common_start), REGION_COMMON_ARGS);
    assert_int_equal(kind_at(map, 2, board->zeros_base), REGION_ZEROS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(riscs_come_by_core_and_then_stand_ins),
        cmocka_unit_test(a_buffer_ends_in_its_guard),
        cmocka_unit_test(a_bank_with_fewer_pages_has_a_guard),
        cmocka_unit_test(the_smallest_region_speaks_for_an_address),
        cmocka_unit_test(semaphores_and_arguments_are_regions),
    };
    return cmocka_run_group_tests(tests, case_bench_enter, case_bench_leave);
}
