/* The boards' tables, and the numbering of L1 banks. */
#include "tests/unit/tensor_bench.h"

static struct chip chip_of(const char *board, uint8_t width, uint8_t height) {
    struct chip chip;
    chip_init(&chip, board_find(board), (struct xy){width, height});
    return chip;
}

static void boards_are_found_by_name(void **state G_GNUC_UNUSED) {
    assert_int_equal(g_strv_length((char **)board_names()), 3);
    for (const char *const *name = board_names(); *name; name++)
        assert_string_equal(board_find(*name)->name, *name);
    assert_ptr_equal(board_find("P150"), board_find("p150"));
    assert_null(board_find("p300"));
}

/* The vectors are what libstdc++ 12's std::shuffle gives. */
static void l1_banks_are_shuffled_as_upstream(void **state G_GNUC_UNUSED) {
    static const struct {
        const char *board;
        uint8_t width, height, first[6], last;
    } vectors[] = {
        {"p150", 11, 10, {81, 63, 38, 66, 95, 33}, 64},
        {"p150", 13, 10, {81, 63, 38, 66, 95, 33}, 54},
        {"n150", 8, 8, {34, 63, 38, 6, 52, 33}, 28},
        {"n150", 7, 9, {35, 29, 39, 10, 60, 9}, 51},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(vectors); i++) {
        struct chip chip = chip_of(vectors[i].board, vectors[i].width, vectors[i].height);
        assert_memory_equal(chip.core_l1_banks, vectors[i].first, sizeof vectors[i].first);
        assert_int_equal(chip.core_l1_banks[chip.core_count - 1], vectors[i].last);
        for (unsigned core = 0; core < chip.core_count; core++)
            assert_int_equal(chip.l1_bank_cores[chip.core_l1_banks[core]], core);
    }
}

static void blackhole_skips_two_columns(void **state G_GNUC_UNUSED) {
    struct chip chip = chip_of("p150", 11, 10);
    assert_int_equal(chip_tile(&chip, 6).x, 7);
    assert_int_equal(chip_tile(&chip, 7).x, 10);
    assert_int_equal(chip_tile(&chip, 109).y, 11);
}

static void claim(bool taken[64][64], struct xy tile) {
    assert_false(taken[tile.x][tile.y]);
    taken[tile.x][tile.y] = true;
}

static void no_two_memories_share_a_tile(void **state G_GNUC_UNUSED) {
    for (const char *const *name = board_names(); *name; name++) {
        const struct board *board = board_find(*name);
        struct chip chip = chip_of(*name, board->widest_grid.x, board->widest_grid.y);
        assert_in_range(chip.core_count, 1, CRADLE_MAX_CORES);
        for (unsigned noc = 0; noc < CRADLE_NOCS; noc++) {
            bool taken[64][64] = {0};
            for (unsigned core = 0; core < chip.core_count; core++)
                claim(taken, chip_tile(&chip, core));
            for (unsigned bank = 0; bank < board->dram_bank_count; bank++)
                claim(taken,
                      board_dram_tile(board, bank, board->dram_banks[bank].endpoint[noc], noc));
        }
    }
}

static void wormhole_mirrors_dram_on_noc1(void **state G_GNUC_UNUSED) {
    const struct board *board = board_find("n150");
    for (unsigned i = 0; i < board->dram_bank_count; i++) {
        const struct dram_bank *bank = &board->dram_banks[i];
        struct xy on_noc0 = board_dram_tile(board, i, bank->endpoint[0], 0);
        struct xy on_noc1 = board_dram_tile(board, i, bank->endpoint[1], 1);
        assert_int_equal(on_noc0.x + on_noc1.x, 9);
        assert_int_equal(on_noc0.y + on_noc1.y, 11);
        assert_int_equal(bank->offset, i % 2 << 30);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boards_are_found_by_name),
        cmocka_unit_test(l1_banks_are_shuffled_as_upstream),
        cmocka_unit_test(blackhole_skips_two_columns),
        cmocka_unit_test(no_two_memories_share_a_tile),
        cmocka_unit_test(wormhole_mirrors_dram_on_noc1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
