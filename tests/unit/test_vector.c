/* The interpreter of the SFPU's instructions. tests/e2e/test_custom_sfpu.py runs it from kernels.
 */
#include <math.h>

#include "abi/events.h"
#include "host/tensix/tensix.h"
#include "host/tensix/vector/unit.h"
#include "tests/unit/tensor_bench.h"

#define WORD(opcode, fields) ((uint32_t)CRADLE_##opcode << CRADLE_OPCODE_SHIFT | (fields))
#define USUAL(opcode, immediate, c, d, mode)                                                       \
    WORD(opcode, ((immediate)&0xFFF) << 12 | (c) << 8 | (d) << 4 | (mode))
#define LOAD(d, format, mode, row) WORD(SFPLOAD, (d) << 20 | (format) << 16 | (mode) << 13 | (row))
#define STORE(d, format, mode, row)                                                                \
    WORD(SFPSTORE, (d) << 20 | (format) << 16 | (mode) << 13 | (row))
#define SET_MODE(index, mode) WORD(SET_ADDRESS_MODE, (index) << CRADLE_REGISTER_SHIFT | (mode))
#define SET_REGISTER(address, value) WORD(SETC16, (address) << CRADLE_REGISTER_SHIFT | (value))
#define ROUND(how, shift, mode) WORD(SFP_STOCH_RND, (how) << 21 | (shift) << 16 | 0x100 | (mode))

enum { SECTION_TILES = 4, LANE_NUMBERS = 15, BFLOAT16 = 2, INT32 = 4, UINT16 = 6 };
enum { SWAPS_HALVES = 9 };

static struct vector_unit unit;
static struct tensix_tile dst[DST_TILES];

static void start(bool is_wormhole, bool dst_32_bit) {
    vector_clear(&unit);
    vector_init(&unit, is_wormhole, dst_32_bit);
    memset(dst, 0, sizeof dst);
}

/* In the second section. */
static struct vector_outcome execute(const struct cradle_command *command) {
    return vector_execute(
        &unit, CRADLE_MATH, command,
        (struct vector_section){&dst[SECTION_TILES], SECTION_TILES, SECTION_TILES});
}

static struct vector_outcome run(uint32_t instruction) {
    return execute(&(struct cradle_command){CRADLE_COMMAND_VECTOR, 0, {instruction}});
}

static void fill(unsigned number, uint32_t first, uint32_t step) {
    for (unsigned i = 0; i < VECTOR_LANES; i++)
        unit.registers[number].lanes[i] = first + i * step;
}

static uint32_t lane(unsigned number, unsigned index) {
    return unit.registers[number].lanes[index];
}

static uint32_t bits(float value) {
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    return word;
}

static uint32_t multiply_add(bool is_wormhole, uint32_t a, uint32_t b, uint32_t c) {
    struct vector result;
    vector_multiply_add(is_wormhole, &result, &(struct vector){{a}}, &(struct vector){{b}},
                        &(struct vector){{c}});
    return result.lanes[0];
}

static void a_lone_multiply_or_add_is_ieees(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned i = 0; i < 20000; i++) {
        float a =
            ldexpf((float)g_rand_double_range(random, -2, 2), g_rand_int_range(random, -30, 30));
        float b = (float)g_rand_double_range(random, -2, 2);
        assert_int_equal(multiply_add(i % 2, bits(a), bits(b), 0), bits(a * b));
        assert_int_equal(multiply_add(i % 2, bits(a), bits(1), bits(b)), bits(a + b));
    }
}

static void the_multiply_add_has_each_chips_special_cases(void **state G_GNUC_UNUSED) {
    static const struct {
        float a, b, c;
        uint32_t on_wormhole, on_blackhole;
    } CASES[] = {
        {1 + 0x1p-12F, 1 + 0x1p-12F, -1, 0x3A000400,
         0x3A000400}, /* two roundings would lose a bit */
        {1 + 0x1p-23F, 1 + 0x1p-23F, -1, 0x34880000, 0x34880000}, /* the sticky bit shows */
        {-0.0F, 1, -0.0F, 0, 0x80000000},
        {-0x1p-100F, 0x1p-27F, 0, 0, 0x80000000},
        {0x1p-127F, 0x1p100F, 0, 0, 0},
        {0x1p127F, 2, -0x1p127F, 0x7F800000, 0x7F800000},
        {INFINITY, 0, 0, 0x7F800001, 0x7FC00000},
        {0x1p127F, 4, -INFINITY, 0x7F800001, 0xFF800000},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        uint32_t a = bits(CASES[i].a), b = bits(CASES[i].b), c = bits(CASES[i].c);
        assert_int_equal(multiply_add(true, a, b, c), CASES[i].on_wormhole);
        assert_int_equal(multiply_add(false, a, b, c), CASES[i].on_blackhole);
    }
}

/* Register 1 is C, and register 0 the result, with an old value. */
static void each_lane_gets_the_manuals_result(void **state G_GNUC_UNUSED) {
    static const struct {
        uint32_t instruction, old, c, result;
    } CASES[] = {
        {WORD(SFPLOADI, 0x1C000), 0, 0, 0xC0000000},
        {WORD(SFPLOADI, 0x48000), 0, 0, 0xFFFF8000},
        {WORD(SFPLOADI, 0xA1234), 0xAAAABBBB, 0, 0xAAAA1234},
        {WORD(SFPADDI, 0x3F8000), 0x40000000, 0, 0x40400000},
        {WORD(SFPMAD, 0x11003), 0x3F800000, 0x40000000, 0xC0A00000},
        {WORD(SFPMUL24, 0x10901), 0x400000, 0xFF800006, 3},
        {USUAL(SFPIADD, -5, 1, 0, 5), 9, 3, -2U},
        {USUAL(SFPIADD, 0, 1, 0, 6), 9, 3, -6U},
        {USUAL(SFPSHFT, -4, 0, 0, 1), 0x80000000, 0, 0x08000000},
        {USUAL(SFPSHFT, -4, 1, 0, 7), 0, 0x80000000, 0xF8000000},
        {USUAL(SFPSHFT2, 0, 1, 0, 5), 3, 33, 6},
        {USUAL(SFPAND, 10, 1, 0, 1), 0, 0xF0F00000, 0x30800000},
        {USUAL(SFPABS, 0, 1, 0, 0), 0, -7U, 7},
        {USUAL(SFPABS, 0, 1, 0, 1), 0, 0xFFC00000, 0xFFC00000},
        {USUAL(SFPLZ, 0, 1, 0, 4), 0, 0x80000000, 32},
        {USUAL(SFPEXEXP, 0, 1, 0, 0), 0, 0xBE800000, -2U},
        {USUAL(SFPEXMAN, 0, 1, 0, 0), 0, 0xBE000001, 0x800001},
        {USUAL(SFPSETEXP, 0, 1, 0, 2), 0x40000000, 0xBF800001, 0xC0000001},
        {USUAL(SFPSETMAN, 0x801, 1, 0, 1), 0, 0x3F8000FF, 0x3FC00800},
        {USUAL(SFPDIVP2, -1, 1, 0, 1), 0, 0x80000001, 0xFF800001},
        {USUAL(SFPDIVP2, -1, 1, 0, 1), 0, 0x7F800000, 0x7F800000},
        {USUAL(SFPGT, 0, 1, 0, 8), 0, 0x80000000, 0xFFFFFFFF},
        {USUAL(SFPLE, 0, 1, 0, 8), 0xBF800000, 0xC0000000, 0},
        {USUAL(SFPCAST, 0, 1, 0, 0), 0, 0x81000003, 0xCB800002},
        {USUAL(SFPCAST, 0, 1, 0, 3), 0, -5U, 0x80000005},
        {USUAL(SFPARECIP, 0, 1, 0, 0), 0, 0xBF800000, 0xBF7F0000},
        {USUAL(SFPARECIP, 0, 1, 0, 2), 0, 0x3F800000, 0x402D0000},
        {ROUND(0, 0, 1), 0, 0xBF808000, 0xBF810000},
        {ROUND(2, 0, 0), 0, 0x3F801FFE, 0x3F800000},
        {ROUND(0, 0, 1), 0, 0x7FC00000, 0x7F800000},
        {ROUND(0, 0, 3), 0, 0xC0200000, 0x80000003},
        {ROUND(0, 0, 6), 0, 0xC8000000, 65535},
        {ROUND(0, 2, 13), 0, 0x8000000A, 0x80000003},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        start(false, true);
        fill(0, CASES[i].old, 0);
        fill(1, CASES[i].c, 0);
        unit.flags.set = 2;
        assert_int_equal(run(CASES[i].instruction).problem, VECTOR_FINE);
        assert_int_equal(lane(0, 1), CASES[i].result);
        assert_int_equal(lane(0, 0), CASES[i].old);
    }
}

static void a_table_has_a_line_for_each_piece(void **state G_GNUC_UNUSED) {
    static const float INPUTS[] = {0.25F, -0.5F, 1.25F, 1.5F, 2.5F, 3.5F};
    static const float RESULTS[] = {1.25F, -3, 2.25F, 5, 3.5F, 9};
    start(true, true);
    for (unsigned i = 0; i < 7; i++)
        fill(i, 0x40003C00, 0); /* the first half of a piece has x + 1, and the second 2x + 2 */
    for (unsigned i = 0; i < G_N_ELEMENTS(INPUTS); i++)
        unit.registers[3].lanes[i] = bits(INPUTS[i]);
    run(WORD(SFPLUTFP32, 0x76));
    for (unsigned i = 0; i < G_N_ELEMENTS(INPUTS); i++)
        assert_int_equal(lane(7, i), bits(RESULTS[i]));
    run(WORD(SFPLUTFP32, 0x73));
    assert_int_equal(lane(7, 5), bits(4.5F));
}

static void flags_nest_eight_deep(void **state G_GNUC_UNUSED) {
    start(true, true);
    run(USUAL(SFPIADD, -16, LANE_NUMBERS, 0, 1));
    assert_int_equal(vector_enabled(&unit), 0xFF);
    run(WORD(SFPPUSHC, 0));
    run(USUAL(SFPIADD, -8, LANE_NUMBERS, 0, 9));
    assert_int_equal(vector_enabled(&unit), 0xF0);
    run(WORD(SFPCOMPC, 0));
    assert_int_equal(vector_enabled(&unit), 0x0F);
    run(WORD(SFPPOPC, 0));
    assert_int_equal(vector_enabled(&unit), 0xFF);
    run(WORD(SFPENCC, 0));
    assert_int_equal(vector_enabled(&unit), UINT32_MAX);
    assert_int_equal(run(WORD(SFPPOPC, 0)).problem, VECTOR_STACK_EMPTY);
    for (unsigned i = 0; i <= FLAG_STACK; i++)
        assert_int_equal(run(WORD(SFPPUSHC, 0)).problem, i < FLAG_STACK ? 0 : VECTOR_STACK_FULL);
}

static void values_move_between_lanes_and_registers(void **state G_GNUC_UNUSED) {
    start(false, true);
    for (unsigned i = 0; i < CRADLE_WORK_REGISTERS; i++)
        fill(i, 100 * i, 1);
    run(WORD(SFPTRANSP, 0));
    assert_int_equal(lane(1, 19), 211);
    assert_int_equal(lane(7, 2), 426);
    run(WORD(SFPTRANSP, 0));

    /* The first two rows of register 1 get the lesser values, and their indices go along. */
    run(WORD(SFPCONFIG, 0x4F1));
    run(USUAL(SFPSWAP, 0, 0, 1, 2));
    assert_true(lane(1, 15) == 15 && lane(5, 15) == 415 && lane(1, 16) == 116 &&
                lane(5, 16) == 516);

    run(USUAL(SFPSHFT2, 0, 2, 3, 3));
    assert_true(lane(3, 8) == 215 && lane(3, 9) == 208);
    run(USUAL(SFPSHFT2, 0, 2, 3, 4));
    assert_int_equal(lane(3, 8), 0);
    assert_int_equal(run(WORD(SFPCONFIG, 0xD0)).writes, SLOT_BIT(SLOT_FIRST_CONSTANT + 1));
    assert_int_equal(lane(13, 26), lane(0, 2));
}

static void loads_and_stores_follow_the_offset_and_the_counter(void **state G_GNUC_UNUSED) {
    start(false, true);
    run(SET_REGISTER(CRADLE_DST_OFFSET_REGISTER, CRADLE_OWN_HALF + TILE_ROWS));
    run(SET_MODE(STEP_MODE, 2));
    fill(0, 1, 1);
    assert_int_equal(run(STORE(0, INT32, STEP_MODE, 4)).row, TILE_ROWS + 4);
    run(STORE(0, INT32, STEP_MODE, 4));
    const uint32_t *values = dst[SECTION_TILES + 1].values;
    assert_true(values[tile_position(5, 2)] == 10 && values[tile_position(7, 15)] == 32);
    assert_int_equal(run(LOAD(1, INT32, STAY_MODE, 0)).row, TILE_ROWS + 4);
    assert_int_equal(lane(1, 9), 10);

    /* SETRWC goes on from the mark, which the steps since have not moved. */
    run(WORD(SETRWC, 4 << 18 | 8 << 14 | 4));
    run(WORD(INCRWC, 12 << 14));
    assert_int_equal(run(LOAD(1, INT32, STAY_MODE, 0)).row, TILE_ROWS + 20);
    assert_int_equal(run(LOAD(1, INT32, STAY_MODE, 3 * TILE_ROWS)).problem, VECTOR_PAST_SECTION);
    assert_int_equal(run(LOAD(1, BFLOAT16, STAY_MODE, 0)).problem, VECTOR_OTHER_WIDTH);
    assert_int_equal(run(LOAD(1, INT32, 0, 0)).problem, VECTOR_MODE_NOT_SET);

    /* A plain number is a row of all of DST. */
    run(SET_REGISTER(CRADLE_DST_OFFSET_REGISTER, 0));
    assert_int_equal(run(LOAD(1, INT32, STAY_MODE, 0)).problem, VECTOR_PAST_SECTION);
    assert_int_equal(run(LOAD(1, INT32, STAY_MODE, 512)).row, 20);
}

static void wormhole_reaches_the_upper_modes_by_its_base(void **state G_GNUC_UNUSED) {
    start(true, true);
    assert_int_equal(run(LOAD(0, INT32, 3 << 1, 0)).problem, VECTOR_MODE_NOT_SET);
    run(SET_REGISTER(CRADLE_MODE_BASE_REGISTER, 1));
    assert_int_equal(run(LOAD(0, INT32, 3 << 1, 0)).reads, SLOT_BIT(SLOT_STAY_MODE));
    assert_int_equal(run(USUAL(SFPARECIP, 0, 0, 0, 0)).problem, VECTOR_NOT_MODELLED);
}

static void raw_formats_show_the_cards_layout(void **state G_GNUC_UNUSED) {
    start(false, false);
    uint32_t *first = dst[SECTION_TILES].values;
    fill(0, 0xBFC1FFFF, 0);
    run(STORE(0, 0, STAY_MODE, 0));
    assert_int_equal(*first, 0xBFC10000);
    run(LOAD(1, UINT16, STAY_MODE, 0));
    assert_int_equal(lane(1, 0), 0xC17F);
    assert_int_equal(run(STORE(1, UINT16, STAY_MODE, 0)).access, VECTOR_STORES_RAW);
    vector_settle(&dst[SECTION_TILES], false, true);
    assert_int_equal(*first, 0xC17F);
    vector_settle(&dst[SECTION_TILES], false, false);
    assert_int_equal(*first, 0xBFC10000);

    /* This is how upstream leaves a uint16 in 32-bit DST, whose upper halves the packer takes. */
    start(false, true);
    fill(0, 0x1234, 0);
    run(STORE(0, SWAPS_HALVES, STAY_MODE, 0));
    vector_settle(&dst[SECTION_TILES], true, true);
    assert_int_equal(*first, 0x12340000);
}

static void any_command_stays_in_its_section(void **state G_GNUC_UNUSED) {
    static const struct tensix_tile CLEAR[SECTION_TILES];
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (unsigned i = 0; i < 100000; i++) {
        if (i % 500 == 0)
            start(i / 500 % 2, i / 1000 % 2);
        struct cradle_command command = {.op = g_rand_int(random)};
        for (unsigned word = 0; word < CRADLE_COMMAND_WORDS; word++)
            command.words[word] = g_rand_int(random) % (word ? 64 : UINT32_MAX);
        execute(&command);
        if (i % 500 == 499)
            assert_true(memcmp(dst, CLEAR, sizeof CLEAR) == 0 &&
                        memcmp(&dst[DST_TILES / 2], CLEAR, sizeof CLEAR) == 0);
    }
    vector_clear(&unit);
}

static void a_function_is_one_step_with_its_tiles(void **state G_GNUC_UNUSED) {
    static const uint32_t PROGRAM[] = {STORE(10, 0, STAY_MODE, 64), WORD(FUNCTION_DONE, 0),
                                       WORD(REPLAY, 3 << 4 | 1),    LOAD(0, 0, STAY_MODE, 64),
                                       STORE(0, 0, STAY_MODE, 128), LOAD(0, 0, STAY_MODE, 128),
                                       WORD(REPLAY, 3 << 4),        WORD(REPLAY, 3 << 4)};
    struct tensix *tensix = tensix_new(&(struct tensix_setup){0}, NULL, dst);
    struct tensix_fault faults[FAULTS_PER_COMMAND];
    tensix_post(tensix, CRADLE_MATH, &(struct cradle_command){CRADLE_COMMAND_MATH_START, 1, {0}},
                faults);
    tensix_post(tensix, CRADLE_MATH, &(struct cradle_command){CRADLE_COMMAND_ACQUIRE, 1, {0}},
                faults);
    for (size_t i = 0; i < G_N_ELEMENTS(PROGRAM); i++) {
        const struct cradle_command command = {CRADLE_COMMAND_VECTOR, 1, {PROGRAM[i]}};
        assert_int_equal(tensix_post(tensix, CRADLE_MATH, &command, faults), 0);
    }
    tensix_post(tensix, CRADLE_MATH, &(struct cradle_command){CRADLE_COMMAND_COMMIT, 1, {0}},
                faults);
    struct tensix_step steps[2 * STEPS_PER_COMMAND];
    assert_int_equal(tensix_run(tensix, steps, G_N_ELEMENTS(steps)), 3);
    assert_true(steps[0].kind == STEP_MATH && steps[0].math.reads == 0 &&
                steps[0].math.writes == 2);
    assert_true(steps[1].kind == STEP_MATH && steps[1].math.reads == 2 &&
                steps[1].math.writes == 4);
    assert_int_equal(steps[2].kind, STEP_SIGNAL);
    tensix_free(tensix);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_multiply_or_add_is_ieees),
        cmocka_unit_test(the_multiply_add_has_each_chips_special_cases),
        cmocka_unit_test(each_lane_gets_the_manuals_result),
        cmocka_unit_test(a_table_has_a_line_for_each_piece),
        cmocka_unit_test(flags_nest_eight_deep),
        cmocka_unit_test(values_move_between_lanes_and_registers),
        cmocka_unit_test(loads_and_stores_follow_the_offset_and_the_counter),
        cmocka_unit_test(wormhole_reaches_the_upper_modes_by_its_base),
        cmocka_unit_test(raw_formats_show_the_cards_layout),
        cmocka_unit_test(any_command_stays_in_its_section),
        cmocka_unit_test(a_function_is_one_step_with_its_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
