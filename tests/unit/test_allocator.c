/* Tensors' addresses as tensors come and go. */
#include "tests/unit/tensor_bench.h"

/* One page, so that it takes that many bytes in each bank. */
static struct tensor_spec row(enum memory memory, uint32_t bytes) {
    return (struct tensor_spec){.dtype = FORMAT_UINT8, .shape = SHAPE(bytes), .memory = memory};
}

static struct tensor *take(struct tensor_bench *bench, enum memory memory, uint32_t bytes) {
    return tensor_bench_place(bench, row(memory, bytes));
}

static GError *try_at(struct tensor_bench *bench, enum memory memory, uint32_t bytes,
                      uint32_t address) {
    struct tensor_spec spec = row(memory, bytes);
    spec.has_address = true;
    spec.address = address;
    GError *error = NULL;
    tensor_bench_try(bench, spec, &error);
    return error;
}

static void dram_reuses_the_lowest_hole_that_fits(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    const struct tensor *first = take(bench, MEMORY_DRAM, 128),
                        *second = take(bench, MEMORY_DRAM, 64);
    take(bench, MEMORY_DRAM, 64);
    allocator_release(&bench->allocator, first);
    assert_int_equal(take(bench, MEMORY_DRAM, 129)->address, 64 + 256);
    assert_int_equal(take(bench, MEMORY_DRAM, 1)->address, 64);
    allocator_release(&bench->allocator, second);
    assert_int_equal(take(bench, MEMORY_DRAM, 128)->address, 128);
}

static void l1_reuses_the_highest_and_its_limit_follows(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("p150");
    const uint32_t end = bench->chip.board->l1_bytes;
    assert_int_equal(allocator_l1_limit(&bench->allocator), end);
    const struct tensor *upper = take(bench, MEMORY_L1, 128), *lower = take(bench, MEMORY_L1, 16);
    allocator_release(&bench->allocator, upper);
    assert_int_equal(allocator_l1_limit(&bench->allocator), end - 192);
    assert_int_equal(take(bench, MEMORY_L1, 16)->address, end - 64);
    allocator_release(&bench->allocator, lower);
    assert_int_equal(allocator_l1_limit(&bench->allocator), end - 64);
}

static void assert_ends(const char *board, enum memory memory, uint32_t start, uint32_t end) {
    g_autoptr(TensorBench) bench = tensor_bench_new(board);
    uint32_t unit = bench->chip.board->dram_alignment;
    assert_user_error(try_at(bench, memory, 1, start - unit), "not within the free");
    assert_user_error(try_at(bench, memory, unit + 1, end - unit), "not within the free");
    assert_null(try_at(bench, memory, unit, start));
    assert_null(try_at(bench, memory, unit, end - unit));
    assert_user_error(try_at(bench, memory, 1, end - unit), "overlaps");
}

static void each_memory_can_be_used_to_both_ends(void **state G_GNUC_UNUSED) {
    for (const char *const *name = board_names(); *name; name++) {
        const struct board *board = board_find(*name);
        assert_ends(*name, MEMORY_L1, board->l1_floor, board->l1_bytes);
        assert_ends(*name, MEMORY_DRAM, board->dram_first_free, board->dram_bank_bytes);
    }
}

static void a_full_l1_refuses_until_a_release(void **state G_GNUC_UNUSED) {
    g_autoptr(TensorBench) bench = tensor_bench_new("n150");
    const struct board *board = bench->chip.board;
    const struct tensor *all = take(bench, MEMORY_L1, board->l1_bytes - board->l1_floor);
    assert_int_equal(allocator_l1_limit(&bench->allocator), board->l1_floor);
    GError *error = NULL;
    assert_null(tensor_bench_try(bench, row(MEMORY_L1, 1), &error));
    assert_user_error(error, "where 0 are free");
    allocator_release(&bench->allocator, all);
    assert_int_equal(take(bench, MEMORY_L1, all->bank_bytes)->address, board->l1_floor);
}

static void assert_apart(const struct tensor *tensor, struct tensor_list others) {
    FOR_EACH (other, others)
        assert_true(other->memory != tensor->memory ||
                    other->address + other->bank_bytes <= tensor->address ||
                    tensor->address + tensor->bank_bytes <= other->address);
}

static void live_tensors_are_aligned_apart_and_in_order(void **state G_GNUC_UNUSED) {
    for (uint32_t seed = 0; seed < 6; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(TensorBench) bench = tensor_bench_new(board_names()[seed % 3]);
        struct tensor_list live = {0};
        for (unsigned step = 0; step < 300; step++) {
            const struct tensor *tensor =
                take(bench, g_rand_int(random) % (MEMORY_HOST + 1), 1 + g_rand_int(random) % 500);
            uint32_t alignment =
                tensor->memory == MEMORY_HOST ? L1_ALIGNMENT : bench->chip.board->dram_alignment;
            assert_int_equal(tensor->address % alignment, 0);
            assert_apart(tensor, live);
            list_add(&live, tensor);
            unsigned index = g_rand_int(random) % 40;
            if (index < live.count) {
                allocator_release(&bench->allocator, live.items[index]);
                list_remove(&live, index);
            }
        }
        struct tensor_list listed = allocator_tensors(&bench->allocator);
        assert_int_equal(listed.count, live.count);
        assert_memory_equal(listed.items, live.items, live.count * LIST_ITEM_BYTES(&live));
        list_clear(&listed);
        list_clear(&live);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dram_reuses_the_lowest_hole_that_fits),
        cmocka_unit_test(l1_reuses_the_highest_and_its_limit_follows),
        cmocka_unit_test(each_memory_can_be_used_to_both_ends),
        cmocka_unit_test(a_full_l1_refuses_until_a_release),
        cmocka_unit_test(live_tensors_are_aligned_apart_and_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
