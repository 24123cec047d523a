/* The rule for the SFPU's inits, and what its commands may reach. tests/e2e/test_sfpu.py has the
 * values. */
#include "host/tensix/sfpu/sfpu.h"

#include "abi/events.h"
#include "host/tensix/sfpu/uses.h"
#include "tests/unit/tensor_bench.h"

#define OP(function) (CRADLE_SFPU_##function << CRADLE_SFPU_FUNCTION_SHIFT | WHOLE_TILE)
#define INIT(function) (CRADLE_COMMAND_SFPU_INIT | OP(function))
#define CALL(function) (CRADLE_COMMAND_SFPU | OP(function))
#define FAST CRADLE_SFPU_APPROXIMATE
#define OTHER CRADLE_SFPU_VARIANT

enum {
    WHOLE_TILE = CRADLE_SFPU_ALL_FACES << CRADLE_SFPU_FACES_SHIFT |
                 CRADLE_SFPU_FACE_VECTORS << CRADLE_SFPU_VECTORS_SHIFT,
    MAX_OPS = 6,
    /* Verdicts, besides the position, from 1, of the command that overwrote the state. */
    QUIET = -1,
    MISSING = 0,
};

/* On the last of the commands, which end at a 0. */
static int verdict(bool is_wormhole, bool dst_32_bit, const uint32_t *ops) {
    struct sfpu *sfpu =
        sfpu_new(&(struct tensix_setup){.is_wormhole = is_wormhole, .dst_32_bit = dst_32_bit});
    int result = QUIET;
    for (unsigned i = 0; i < MAX_OPS && ops[i]; i++) {
        struct tensix_fault fault;
        bool faulty =
            sfpu_check(sfpu, CRADLE_MATH, &(struct cradle_command){ops[i], i + 1, {0}}, &fault);
        assert_true(!faulty || fault.fault == FAULT_SFPU_STATE);
        result = faulty ? (int)fault.detail[2] : QUIET;
    }
    sfpu_free(sfpu);
    return result;
}

static void each_chip_has_its_own_verdict(void **state G_GNUC_UNUSED) {
    static const struct {
        int on_wormhole, on_blackhole;
        bool dst_32_bit;
        uint32_t ops[MAX_OPS];
    } CASES[] = {
        /* Those that read nothing. */
        {QUIET, QUIET, false, {CALL(ABS)}},
        {QUIET, QUIET, false, {INIT(LOG), CALL(RECIP) | OTHER}},
        {QUIET, QUIET, true, {INIT(LOG), CALL(EXP)}},
        {QUIET, QUIET, false, {INIT(LOG), CALL(GELU)}},
        /* Inits that load nothing, or the same, or something else. */
        {QUIET, QUIET, false, {INIT(EXP), INIT(ADD_BINARY), CALL(ADD_BINARY), CALL(EXP)}},
        {QUIET, QUIET, false, {INIT(SIGMOID), CALL(DIV_BINARY)}},
        {QUIET, QUIET, false, {INIT(LOG1P), CALL(LOG)}},
        {QUIET, QUIET, true, {INIT(EXP), CALL(SILU)}},
        {QUIET, QUIET, false, {INIT(RSQRT), INIT(WHERE), CALL(WHERE), CALL(RSQRT)}},
        {QUIET, QUIET, false, {INIT(GELU) | FAST, INIT(MUL_BINARY), CALL(GELU) | FAST}},
        /* Never loaded, or in another mode. */
        {MISSING, MISSING, false, {CALL(EXP)}},
        {MISSING, MISSING, false, {INIT(EXP), CALL(EXP) | FAST}},
        {MISSING, MISSING, false, {INIT(ABS), CALL(EQZ)}},
        {MISSING, MISSING, false, {INIT(CUMSUM), CALL(CUMSUM)}},
        {MISSING, QUIET, false, {CALL(ERFC)}},
        {QUIET, MISSING, false, {INIT(SIGMOID), CALL(RECIP)}},
        /* Overwritten: the first to do so is named. */
        {2, 2, false, {INIT(RSQRT), INIT(LOG), INIT(SIN), CALL(RSQRT)}},
        {2, 2, false, {INIT(RSQRT), CALL(CLAMP), CALL(RSQRT)}},
        {2, 2, false, {INIT(GELU) | FAST, CALL(ABS), CALL(GELU) | FAST}},
        {2, 2, false, {INIT(TANH) | FAST, INIT(LOG), CALL(TANH) | FAST}},
        {2, 2, false, {INIT(BINARY_MAX), INIT(WHERE), CALL(BINARY_MAX)}},
        {3, 3, false, {INIT(CUMSUM), INIT(EXP), CALL(EXP), CALL(CUMSUM) | OTHER}},
        {2, 2, false, {INIT(TOPK_SORT), INIT(ABS), CALL(TOPK_SORT)}},
        {QUIET, QUIET, false, {INIT(TOPK_SORT), INIT(MATMUL), CALL(TOPK_SORT)}},
        {2,
         2,
         false,
         {INIT(WELFORD_UPDATE), INIT(TRANSPOSE_DST), INIT(WELFORD_CLEAR), CALL(WELFORD_UPDATE)}},
        {2, QUIET, false, {INIT(RECIP), INIT(LOG), CALL(RECIP)}},
        {QUIET, 2, false, {INIT(RECIP), INIT(BINARY_MAX), CALL(RECIP)}},
        {2, 2, false, {INIT(EXP) | FAST | OTHER, CALL(EXP) | FAST | OTHER, CALL(ABS)}},
        {QUIET,
         QUIET,
         false,
         {INIT(EXP) | FAST | OTHER, CALL(EXP) | FAST | OTHER, INIT(ABS), CALL(ABS)}},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(CASES); i++) {
        int on_wormhole = verdict(true, CASES[i].dst_32_bit, CASES[i].ops);
        int on_blackhole = verdict(false, CASES[i].dst_32_bit, CASES[i].ops);
        if (on_wormhole != CASES[i].on_wormhole || on_blackhole != CASES[i].on_blackhole)
            fail_msg("case %u gives %d and %d", i, on_wormhole, on_blackhole);
    }
}

static void a_functions_own_init_lasts_for_many_calls(void **state G_GNUC_UNUSED) {
    for (uint32_t function = 0; function < CRADLE_SFPU_COUNT; function++)
        for (unsigned choices = 0; choices < 16; choices++) {
            uint32_t op = function << CRADLE_SFPU_FUNCTION_SHIFT | (choices & 1 ? FAST : 0) |
                          (choices & 2 ? OTHER : 0);
            uint32_t call = CRADLE_COMMAND_SFPU | op;
            /* A running sum needs a first tile, and Welford's results use up its state. */
            uint32_t first = function == CRADLE_SFPU_CUMSUM ? call | OTHER : call;
            uint32_t clear = function == CRADLE_SFPU_EMA ? INIT(EMA_CLEAR) : INIT(WELFORD_CLEAR);
            uint32_t ops[MAX_OPS] = {clear, CRADLE_COMMAND_SFPU_INIT | op, first,
                                     function == CRADLE_SFPU_WELFORD_TO_ROW ? 0 : call};
            if (verdict(choices & 4, choices & 8, ops) != QUIET)
                fail_msg("function %u with choices %u", function, choices);
        }
}

/* Mostly one that fits. */
static uint32_t random_word(GRand *random) {
    switch (g_rand_int_range(random, 0, 16)) {
    case 0:
        return g_rand_int(random);
    case 1:
        return UINT32_MAX;
    default:
        return (uint32_t)g_rand_int_range(random, 0, 5);
    }
}

static void any_command_changes_only_the_tiles_that_it_declares(void **state G_GNUC_UNUSED) {
    enum { TILES = 6, COMMANDS = 12 * (CRADLE_SFPU_COUNT + 1) };
    static struct tensix_tile before[TILES], after[TILES];
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned i = 0; i < TILES * TILE_VALUES; i++)
        before[i / TILE_VALUES].values[i % TILE_VALUES] =
            i % 8 ? g_rand_int(random) : random_word(random) << 30;
    struct sfpu *sfpu = sfpu_new(&(struct tensix_setup){0});
    for (unsigned i = 0; i < COMMANDS; i++) {
        struct cradle_command command = {
            .op = (g_rand_int(random) & 0xFF070000) |
                  (i % 7 ? CRADLE_COMMAND_SFPU : CRADLE_COMMAND_SFPU_INIT) |
                  i % (CRADLE_SFPU_COUNT + 1) << CRADLE_SFPU_FUNCTION_SHIFT};
        for (unsigned word = 0; word < CRADLE_COMMAND_WORDS; word++)
            command.words[word] = random_word(random);
        struct tensix_fault fault;
        sfpu_check(sfpu, CRADLE_PACK, &command, &fault);
        memcpy(after, before, sizeof after);
        sfpu_run(sfpu, &command, after, TILES);
        struct sfpu_tiles tiles = sfpu_tiles(&command);
        for (unsigned tile = 0; tile < TILES; tile++)
            if (tiles.highest >= TILES || !(tiles.writes >> tile & 1))
                assert_memory_equal(&after[tile], &before[tile], sizeof after[tile]);
    }
    sfpu_free(sfpu);
}

static void assert_tiles(struct cradle_command command, uint32_t highest, unsigned reads,
                         unsigned writes) {
    struct sfpu_tiles tiles = sfpu_tiles(&command);
    assert_int_equal(tiles.highest, highest);
    assert_int_equal(tiles.reads, reads);
    assert_int_equal(tiles.writes, writes);
}

static void a_command_names_its_tiles(void **state G_GNUC_UNUSED) {
    assert_tiles((struct cradle_command){INIT(FMOD), 0, {99}}, 0, 0, 0);
    assert_tiles((struct cradle_command){CALL(ADD_UNARY), 0, {2, 99}}, 2, 0x4, 0x4);
    assert_tiles((struct cradle_command){CALL(FILL), 0, {2, 99}}, 2, 0, 0x4);
    assert_tiles((struct cradle_command){CALL(WHERE), 0, {5, 1, 2, 3}}, 5, 0x26, 0x8);
    assert_tiles((struct cradle_command){CALL(COPY), 0, {256, 1}}, 256, 0, 0x2);
    assert_tiles((struct cradle_command){CALL(SUM_ROWS), 0, {1, 3, 2}}, 6, 0x7E, 0x7E);
    assert_tiles((struct cradle_command){CALL(WELFORD_RESTORE), 0, {2}}, 3, 0xC, 0);
    /* With nine vectors, the last face runs on into the next tile. */
    assert_tiles((struct cradle_command){CALL(EXP) + (1 << CRADLE_SFPU_VECTORS_SHIFT), 0, {0}}, 1,
                 0x3, 0x3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_chip_has_its_own_verdict),
        cmocka_unit_test(a_functions_own_init_lasts_for_many_calls),
        cmocka_unit_test(any_command_changes_only_the_tiles_that_it_declares),
        cmocka_unit_test(a_command_names_its_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
